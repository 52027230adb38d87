"""Why the next round cannot be paired, and what becomes of a draft that can no longer be published."""

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Tournament
from tournaments.selectors.finals import finalists
from tournaments.selectors.rounds import schedule
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.services.rounds import seating
from tournaments.services.writing import Change
from tournaments.wording import labels


def obstacle_to_a_round(state: State) -> Refusal | None:
    """Give the refusal that says why the settings or the field allow no next round, or None if they do.

    A missing result is no obstacle, and nor is a draft.
    """
    tournament, has_finals_begun = state.tournament, bool(finalists.finals_rounds(state))
    if schedule.finals_come_next(state):
        if has_finals_begun or len(finalists.qualifiers(state)) >= tournament.finalists:
            return None
        message = _("The finals need %(count)s entrants. Choose smaller finals in the settings.")
        return Refusal(RefusalCode.TOO_FEW, message % {"count": tournament.finalists})
    if state.is_playing_freely:
        return no_rounds_in_free_play()
    if len(state.active) < 2:
        return Refusal(RefusalCode.TOO_FEW, _("A round needs at least two entrants."))
    has_fixed_length = tournament.planned_rounds or tournament.is_round_robin or has_finals_begun
    if (schedule.is_all_paired(state) and has_fixed_length) or len(state.published) >= limits.ROUNDS:
        message = _("Every planned round is paired. To play more, add a round in the settings.")
        return Refusal(RefusalCode.ALL_PAIRED, message)
    return None


def no_rounds_in_free_play() -> Refusal:
    return Refusal(RefusalCode.FREE_PLAY, _("Free play has no rounds. Record games, or pair those who wait."))


def drop_a_draft_with_no_place(change: Change, before: State, tournament: Tournament) -> None:
    """Throw away the draft if new settings leave no round for it, after asking."""
    if not before.draft or not (after := State(tournament)).draft or not obstacle_to_a_round(after):
        return
    sentence = _("%(round_name)s: its draft is thrown away, since these settings leave no such round.")
    name = labels.round_name(before, before.draft)
    change.foretell(Consequence(("draft", after.draft.number), sentence % {"round_name": name}))
    seating.delete_round(after.draft)
