"""The games of the finals that nobody is left to play."""

from django.utils.translation import gettext as _

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Tournament
from tournaments.selectors.finals import knockout
from tournaments.selectors.state import State
from tournaments.services.rounds import drafts, lifecycle
from tournaments.services.writing import Actor, changing


def record_forfeits(actor: Actor, tournament: Tournament) -> None:
    """Pair and publish, in one go, the coming rounds of the finals that hold nothing but forfeits.

    This is never automatic, since until it is done a finalist can still be replaced or come back.
    """
    with changing(actor, tournament, stays_in_it=True):
        if not knockout.forfeiting_next(state := State(tournament)):
            raise Refusal(RefusalCode.NOT_NEXT, _("No forfeit of the finals is waiting to be recorded."))
        if state.draft:
            drafts.discard(actor, tournament, state.draft.number)
            state = State(tournament)
        while knockout.forfeiting_next(state):
            lifecycle.publish(actor, tournament, lifecycle.pair_round(actor, tournament).number)
            state = State(tournament)
