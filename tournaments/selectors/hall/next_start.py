"""Which of the timetable's times matters now: to one entrant, and to the hall.

Paper, and a list of one round's tables, show that round's own `timetable.start_of`.
"""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from tournaments.models import SitOut
from tournaments.pairing import fixtures_ahead, stage_count
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.finals.knockout import FinalsMatch
from tournaments.selectors.hall.timetable import Slot, finals_slot, slot_of, start_times
from tournaments.selectors.ranks import race
from tournaments.selectors.rounds import schedule
from tournaments.selectors.state import State, cached_per_state


class NextStart(NamedTuple):
    """A time, and what starts then. `is_published` means that its tables are known."""

    slot: Slot
    time: datetime
    is_published: bool = False
    is_third_place: bool = False
    needs_to_qualify: bool = False


def start_for(state: State, entrant: RosterEntrant) -> NextStart | None:
    """When the entrant's published game starts or, once it is played, the next that they will play.

    If that game has no time, no later one is given in its place.
    """
    if state.tournament.closed or not start_times(state):
        return None
    if state.tournament.is_free_play:
        return None if entrant.withdrawn else start_for_the_hall(state)
    game = state.current and state.game_of(entrant, state.current)
    if game and game.second and not game.status:
        return _timed(state, slot_of(state, game.round), is_published=True)
    if entrant.withdrawn:
        return None
    if finalists.finals_rounds(state):
        return _in_the_bracket(state, entrant)
    for number in range(max(len(state.published) + 1, entrant.first_round), state.planned_rounds + 1):
        if _will_play(state, entrant, number):
            return _timed(state, Slot(number))
    return _on_qualifying(state, entrant) if state.tournament.finalists else None


def start_for_the_hall(state: State) -> NextStart | None:
    """When the published round starts or, once it is under way, the next one."""
    if state.tournament.closed or not start_times(state):
        return None
    if state.tournament.is_free_play:
        return None if state.games or state.tournament.play_has_ended else _timed(state, Slot(1))
    if is_still_to_begin(state):
        return _timed(state, slot_of(state, len(state.published)), is_published=True)
    return _timed(state, slot_of(state, len(state.published) + 1))


def is_still_to_begin(state: State) -> bool:
    """Whether the latest round has games to play, no result from a table, and no running clock."""
    if not (round_ := state.current) or round_.clock_ends_at:
        return False
    games = [game for game in state.games_in(round_) if game.table_in_use]
    return bool(games) and not any(game.status for game in games)


def _in_the_bracket(state: State, entrant: RosterEntrant) -> NextStart | None:
    for size, match in _matches_left(state, entrant):
        opponent = match.opponent_of(entrant)
        if not (opponent and opponent.withdrawn):
            # Whether a third game is needed is only known once the second has its result.
            is_sure = len(match.games) < 2 or all(game.is_confirmed for game in match.games)
            slot = finals_slot(size, len(match.games) + 1)
            return _timed(state, slot if is_sure else None, is_third_place=match.is_third_place)
        if size > 2:
            return _timed(state, finals_slot(size // 2, 1))
    return None


def _matches_left(state: State, entrant: RosterEntrant) -> Iterator[tuple[int, FinalsMatch]]:
    """The entrant's matches with a game still to be paired, each with the size of its stage."""
    for size, matches in knockout.sized_stages(state):
        yield from ((size, one) for one in matches if entrant in one.entrants and one.may_need_another_game)


def _on_qualifying(state: State, entrant: RosterEntrant) -> NextStart | None:
    """Give the start of an entrant's first game in the finals, or None if they cannot qualify.

    The top seeds may rest in the first stage, and then start in the second.
    """
    count, bounds = state.tournament.finalists, race.rank_bounds(state)
    size = 1 << stage_count(count)
    if schedule.is_qualifying_played(state) and entrant not in finalists.tied_at_the_cut(state):
        if entrant.number not in (seeds := finalists.qualifiers(state)):
            return None
        seed, is_sure = seeds.index(entrant.number) + 1, True
    else:
        own, gone = bounds[entrant.number], (one for one in state.participants if one.withdrawn)
        if own.best - sum(bounds[one.number].best < own.best for one in gone) > count:
            return None
        seed, is_sure = own.worst, own.worst <= size - count
    rests = seed <= size - count
    return _timed(state, finals_slot(size // 2 if rests else size, 1), needs_to_qualify=not is_sure)


def _will_play(state: State, entrant: RosterEntrant, number: int) -> bool:
    """Whether the entrant has a game in a qualifying round to come, as far as can be told today."""
    needed = [entrant]
    if (fixtures := _fixtures(state).get(number)) is not None:
        if entrant.number not in fixtures:
            return False
        needed.append(state.entrants[fixtures[entrant.number]])
    return not any(one.withdrawn or (one.id, number) in _sat_out(state) for one in needed)


@cached_per_state
def _fixtures(state: State) -> dict[int, dict[int, int]]:
    """By round, each entrant's opponent, where a round robin's schedule tells it in advance."""
    if not state.tournament.is_round_robin:
        return {}
    earlier = [
        [(game.first.number, game.second.number) for game in state.games_in(round_) if game.second]
        for round_ in state.qualifying
    ]
    numbers = sorted(entrant.number for entrant in state.participants)
    return dict(enumerate(fixtures_ahead(numbers, earlier, state.tournament.cycles > 1), len(earlier) + 1))


@cached_per_state
def _sat_out(state: State) -> set[tuple[int, int]]:
    """(Entrant's id, round) for each round that someone is excused from, or is given the bye of."""
    rows = SitOut.objects.filter(entrant__tournament=state.tournament)
    return set(rows.values_list("entrant", "round_number"))


def _timed(state: State, slot: Slot | None, **details: bool) -> NextStart | None:
    time = start_times(state).get(slot.number) if slot else None
    return NextStart(slot, time, **details) if slot and time else None
