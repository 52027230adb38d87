"""What the hall's big screens show: each projector's subject, and the ceremony's slide."""

from django.db.models import Q
from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.state import State
from tournaments.selectors.state_cache import state_of
from tournaments.services.consequences.foretold import Consequence, left_open
from tournaments.services.writing import Actor, Change, changing
from tournaments.stage.selectors.ceremony import ceremony_slides, ceremony_step, is_all_revealed
from tournaments.stage.selectors.projectors import Subject
from tournaments.stage.services.staging import clear_finished_games

NO_CEREMONY = {"ceremony_step": None, "is_in_festival_ceremony": False}


def choose_subject(
    actor: Actor, tournament: Tournament, projector: int, shows: str, is_pinned: bool = False
) -> None:
    """Tell a projector what to show: until the next round is published or, if it is pinned, for good."""
    with changing(
        actor, tournament, Role.SCOREKEEPER, even_closed=True, stays_in_it=True, only_shows=True
    ) as change:
        if not 1 <= projector <= limits.PROJECTORS or shows not in Subject.values:
            message = _("Choose a subject, and a projector from 1 to %(count)s.")
            raise Refusal(RefusalCode.INVALID, message % {"count": limits.PROJECTORS})
        choices = {**tournament.projectors, str(projector): {"shows": shows, "is_pinned": is_pinned}}
        store(change, tournament, projectors=choices)


def show_ceremony_step(actor: Actor, tournament: Tournament, step: int, seen: int | None = None) -> None:
    """Begin the ceremony, or move it to this slide, counted from 0.

    `seen` is the slide that the caller believes to be on show, or -1 for none.
    """
    with changing(actor, tournament, even_closed=True, stays_in_it=True, only_shows=True) as change:
        state = state_of(tournament)
        _require_its_own_ceremony(tournament)
        slides, shown = ceremony_slides(state), ceremony_step(state)
        require_a_step(len(slides), shown, seen)
        if shown is None:
            for consequence in still_open(state):
                change.foretell(consequence)
            change.log(LogEvent.HALL_CEREMONY_BEGAN)
            release_projectors(change, tournament)
            end_finished_ceremonies(change)
        store(change, tournament, ceremony_step=max(0, min(step, len(slides) - 1)))
        clear_finished_games(tournament)


def end_ceremony(actor: Actor, tournament: Tournament) -> None:
    with changing(actor, tournament, even_closed=True, stays_in_it=True, only_shows=True) as change:
        _require_its_own_ceremony(tournament)
        store(change, tournament, **NO_CEREMONY)


def require_a_step(slides: int, shown: int | None, seen: int | None) -> None:
    """Refuse to move a ceremony that has no slides, or that is not where the caller saw it."""
    if not slides:
        raise Refusal(RefusalCode.INVALID, _("There is no result yet, so there is no prize to give."))
    if seen not in (None, -1 if shown is None else shown):
        raise Conflict(_("The ceremony has moved on another screen, so nothing was changed."))


def still_open(state: State) -> list[Consequence]:
    """List what keeps the prizes provisional, to be agreed to before a ceremony gives them."""
    return [] if state.tournament.closed else [left_open(state, matter) for matter in open_matters(state)]


def _require_its_own_ceremony(tournament: Tournament) -> None:
    if tournament.is_in_festival_ceremony:
        raise Refusal(RefusalCode.CONFLICT, _("These prizes are being given in the festival’s prize-giving."))


def clear_for_a_new_round(change: Change, tournament: Tournament, **_signal: object) -> None:
    """Give the screens back to the hall when a round is published, so that players find their tables.

    It ends the ceremony, and every projector's choice of subject that is not pinned.
    """
    release_projectors(change, tournament)
    if tournament.ceremony_step is not None or tournament.is_in_festival_ceremony:
        store(change, tournament, **NO_CEREMONY)
    end_finished_ceremonies(change)


def end_finished_ceremonies(change: Change) -> None:
    """End the festival's ceremonies that were left on their last slide, and would hold its screen all day."""
    is_on = Q(ceremony_step__isnull=False) | Q(is_in_festival_ceremony=True)
    others = list(Tournament.objects.filter(is_on, festival=change.festival_id))
    finished = [other for other in others if is_all_revealed(state_of(other))]
    is_festivals_over = all(other in finished for other in others if other.is_in_festival_ceremony)
    for other in finished:
        if is_festivals_over or not other.is_in_festival_ceremony:
            change.stays_in_tournament = False
            store(change, other, **NO_CEREMONY)


def release_projectors(change: Change, tournament: Tournament) -> None:
    pinned = {number: choice for number, choice in tournament.projectors.items() if choice["is_pinned"]}
    if pinned != tournament.projectors:
        store(change, tournament, projectors=pinned)


def store(change: Change, tournament: Tournament, **values: object) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(**values)
    change.touch()
