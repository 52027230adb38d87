"""What the hall's big screens show: each projector's subject, and the ceremony's slide."""

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Refusal, RefusalCode
from tournaments.models import Role, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.evidence.open_matters import open_matters
from tournaments.selectors.state_cache import state_of
from tournaments.services.consequences.foretold import left_open
from tournaments.services.writing import Actor, Change, changing
from tournaments.stage.selectors.ceremony import ceremony_slides, ceremony_step, is_all_revealed
from tournaments.stage.selectors.projectors import Subject
from tournaments.stage.services.staging import clear_finished_games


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
        _store(change, tournament, projectors=choices)


def show_ceremony_step(actor: Actor, tournament: Tournament, step: int, seen: int | None = None) -> None:
    """Begin the ceremony, or move it to this slide, counted from 0.

    `seen` is the slide that the caller believes to be on show, or -1 for none.
    """
    with changing(actor, tournament, even_closed=True, stays_in_it=True, only_shows=True) as change:
        state = state_of(tournament)
        if not (slides := ceremony_slides(state)):
            raise Refusal(RefusalCode.INVALID, _("There is no result yet, so there is no prize to give."))
        shown = ceremony_step(state)
        if seen not in (None, -1 if shown is None else shown):
            raise Conflict(_("The ceremony has moved on another screen, so nothing was changed."))
        if shown is None:
            for matter in () if tournament.closed else open_matters(state):
                change.foretell(left_open(state, matter))
            change.log(LogEvent.HALL_CEREMONY_BEGAN)
            _release_projectors(change, tournament)
            _end_finished_ceremonies(change)
        _store(change, tournament, ceremony_step=max(0, min(step, len(slides) - 1)))
        clear_finished_games(tournament)


def end_ceremony(actor: Actor, tournament: Tournament) -> None:
    with changing(actor, tournament, even_closed=True, stays_in_it=True, only_shows=True) as change:
        _store(change, tournament, ceremony_step=None)


def clear_for_a_new_round(change: Change, tournament: Tournament, **_signal: object) -> None:
    """Give the screens back to the hall when a round is published, so that players find their tables.

    It ends the ceremony, and every projector's choice of subject that is not pinned.
    """
    _release_projectors(change, tournament)
    if tournament.ceremony_step is not None:
        _store(change, tournament, ceremony_step=None)
    _end_finished_ceremonies(change)


def _end_finished_ceremonies(change: Change) -> None:
    """End the festival's ceremonies that were left on their last slide, and would hold its screen all day."""
    for other in Tournament.objects.filter(festival=change.festival_id, ceremony_step__isnull=False):
        if is_all_revealed(state_of(other)):
            change.stays_in_tournament = False
            _store(change, other, ceremony_step=None)


def _release_projectors(change: Change, tournament: Tournament) -> None:
    pinned = {number: choice for number, choice in tournament.projectors.items() if choice["is_pinned"]}
    if pinned != tournament.projectors:
        _store(change, tournament, projectors=pinned)


def _store(change: Change, tournament: Tournament, **values: object) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(**values)
    change.touch()
