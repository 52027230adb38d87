"""Keeping the published finals true to their bracket, when a result or a finalist changes under them."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from tournaments.errors import Refusal, RefusalCode
from tournaments.models import Pairing, Round, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.ranking import ResultKind
from tournaments.selectors.finals import knockout
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State
from tournaments.services.consequences import foretold
from tournaments.services.rounds import seating
from tournaments.services.writing import Change

LATER_FINALS_STAND = gettext_lazy(
    "This would change who went through. Unpublish the later rounds of the finals first."
)


@contextmanager
def keeping_the_bracket(change: Change, tournament: Tournament) -> Iterator[None]:
    """Wrap a change to a game of the finals, and refit the latest round to it afterwards.

    The change is refused if it alters who went through to a stage that is already published.
    """
    settled = knockout.settled_winners(State(tournament))
    yield
    state = State(tournament)
    if knockout.settled_winners(state) != settled:
        raise Refusal(RefusalCode.FINALS_WINNER, LATER_FINALS_STAND)
    refit_latest_round(change, state)
    if state.draft and state.draft.pk and knockout.are_all_paired(state):
        seating.delete_round(state.draft)


def refit_latest_round(change: Change, state: State) -> None:
    """Take away the games that the bracket no longer has, and seat those that it now needs."""
    round_ = state.published[-1]
    spare = [game for game in state.games_in(round_) if _is_spare(state, game, round_)]
    owed = [match for match in knockout.current_matches(state) if knockout.lacks_a_game_in(match, round_)]
    if not (spare or owed):
        return
    for game in spare:
        _take_away(change, game)
    tables = seating.knockout_tables(State(state.tournament), round_, owed)
    seating.log_seats(change, round_, seating.save_tables(state, round_, tables))
    for table, kind in tables:
        if table.second and not kind:
            pair = state.entrants[table.first], state.entrants[table.second]
            change.foretell(foretold.game_added(pair, table.number))
    if round_.pairings.exists():
        Round.objects.filter(pk=round_.pk).update(version=round_.version + 1)
    else:
        for empty_or_later in state.rounds[round_.number - 1 :]:
            seating.delete_round(empty_or_later)
        change.log(LogEvent.ROUND_UNPUBLISHED, round=round_.number)


def _is_spare(state: State, game: Game, round_: Round) -> bool:
    if not (match := knockout.matches_by_game(state).get(game.id)):
        return True
    # A game that was played before it turned out to be needless stays on record.
    return knockout.needs_a_game_in(match, round_) is False and game.kind != ResultKind.PLAYED


def _take_away(change: Change, game: Game) -> None:
    if game.kind == ResultKind.PLAYED:
        message = _("Table %(table)s has a result. Clear it first.") % {"table": game.table}
        raise Refusal(RefusalCode.HAS_RESULTS, message)
    change.foretell(foretold.game_called_off(game))
    seating.log_freed(change, game)
    seating.delete_pairings(Pairing.objects.filter(pk=game.id))
