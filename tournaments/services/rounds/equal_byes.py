"""Evening out the byes of a round robin. A bye can count as a win, so each entrant must have as many."""

from collections import Counter

from django.utils.translation import gettext as _

from tournaments.models import Pairing
from tournaments.pairing import PlannedTable
from tournaments.ranking import ResultKind
from tournaments.selectors.rounds import schedule
from tournaments.selectors.state import State
from tournaments.services.rounds import seating
from tournaments.services.writing import Change


def even_out_byes(change: Change, state: State) -> None:
    """Once every pair has met, give the missing byes to those who have had fewer than others.

    Each goes in a round in which the entrant had no game.
    """
    if schedule.unmet_pairs(state).total:
        return
    byes = Counter(game.first for game in state.games if game.kind == ResultKind.BYE)
    most = max((byes[entrant] for entrant in state.active), default=0)
    for entrant in state.active:
        games = ((round_, state.game_of(entrant, round_)) for round_ in state.qualifying)
        free = [(round_, game) for round_, game in games if not game or game.kind == ResultKind.ABSENT]
        for round_, absence in free[: most - byes[entrant]]:
            if absence:
                seating.delete_pairings(Pairing.objects.filter(pk=absence.id))
            bye = PlannedTable(entrant.number, None, None), ResultKind.BYE
            seating.log_seats(change, round_, seating.save_tables(state, round_, [bye]))
            # No round robin could end without these byes, so a program is told and not refused.
            change.asks_for("unplayed", round_.number, entrant.number)
            if not change.actor.press:
                sentence = _("Round %(round)s: %(name)s gets a bye, so that everyone has as many.")
                change.remark(sentence % {"round": round_.number, "name": entrant})
