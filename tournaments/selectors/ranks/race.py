"""The race of the last rounds: where each entrant can still finish, and what they can still win."""

from dataclasses import replace
from typing import NamedTuple

from tournaments import ranking
from tournaments.models import Prize
from tournaments.ranking import Chance, Prospect, Race
from tournaments.selectors.finals import finalists
from tournaments.selectors.ranks.prizes import competing_for, contest_of, prizes_of
from tournaments.selectors.ranks.standings import last_counted_round, members_of, standing_totals
from tournaments.selectors.rounds import schedule
from tournaments.selectors.rounds.to_come import to_come
from tournaments.selectors.setup.scoring import scoring_of
from tournaments.selectors.state import State, cached_per_state

LAST_ROUNDS = 2
GOALS = ("title", "finals", "prize")


class RankBounds(NamedTuple):
    best: int
    worst: int


class GibsonField(NamedTuple):
    """Whom the Gibson rule concerns, by number: those who cannot be caught, and those they should meet."""

    uncatchable: frozenset[int] = frozenset()
    out_of_the_running: frozenset[int] = frozenset()


def rank_bounds(state: State, as_of: int | None = None, category: str = "") -> dict[int, RankBounds]:
    """By entrant number, where each can still finish the qualifying rounds, overall or in a category."""
    before = as_of + 1 if as_of and as_of < len(state.qualifying) else None
    return (
        _bounds_among(_race(state, before), members_of(state, category))
        if category
        else _bounds(state, before)
    )


def rounds_to_finish(state: State) -> int:
    """How many qualifying rounds are under way or still to be paired."""
    is_under_way = bool(state.qualifying and state.missing_in(state.qualifying[-1]))
    return state.planned_rounds - len(state.qualifying) + is_under_way


@cached_per_state
def prospects(state: State) -> dict[int, Prospect]:
    """By entrant number, best first, the prospects that are worth showing. Early rounds have none.

    A chance that everyone has is left out, and so is one that rests on coming back after withdrawing,
    or on a double forfeit.
    """
    if not _is_the_finish_near(state):
        return {}
    every = _credible_prospects(state)
    present = [every[entrant.number] for entrant in state.active]
    untold = {goal: _says_nothing({getattr(one, goal) for one in present}) for goal in GOALS}
    shown = {}
    for number, prospect in every.items():
        if_gone = {Chance.OPEN} if state.entrants[number].withdrawn else set()
        title, qualifies, prize = (
            Chance.NONE if (chance := getattr(prospect, goal)) in untold[goal] | if_gone else chance
            for goal in GOALS
        )
        shown[number] = prospect._replace(title=title, finals=qualifies, prize=prize)
    return {number: prospect for number, prospect in shown.items() if prospect.is_in_the_running}


@cached_per_state
def gibson_field(state: State, round_number: int) -> GibsonField:
    """Whom the Gibson rule concerns in a round: nobody, unless it is on and someone cannot be caught."""
    tournament = state.tournament
    is_after_qualifying = tournament.finalists and round_number > state.planned_rounds
    if not tournament.gibson or tournament.is_free_play or is_after_qualifying or round_number == 1:
        return GibsonField()
    every = _prospects(state, round_number).items()
    uncatchable = frozenset(number for number, one in every if one.is_uncatchable)
    out = frozenset(number for number, one in every if not one.is_in_the_running)
    return GibsonField(uncatchable, out) if uncatchable else GibsonField()


def _credible_prospects(state: State) -> dict[int, Prospect]:
    """Give the prospects without the chances that need a double forfeit. "Sure" still allows for one."""
    strict, rest = _prospects(state, None), to_come(state)
    if not rest.games:
        return strict
    rest = replace(rest, double_forfeits=False)
    race = Race(standing_totals(state, None), rest, scoring_of(state.tournament))
    credible = {}
    for number, played in ranking.prospects(race, _stakes(state)).items():
        title, qualifies, prize = (
            Chance.NONE if getattr(played, goal) == Chance.NONE else getattr(strict[number], goal)
            for goal in GOALS
        )
        credible[number] = played._replace(title=title, finals=qualifies, prize=prize)
    return credible


def _says_nothing(chances: set[Chance]) -> set[Chance]:
    """Pick, among the field's chances of one goal, those not worth showing as they tell nobody apart."""
    if Chance.NONE in chances:
        return set()
    return chances if len(chances) == 1 else {Chance.OPEN}


def _is_the_finish_near(state: State) -> bool:
    """Whether to show prospects: in the last rounds, or once someone is sure of the title or the finals."""
    tournament = state.tournament
    if tournament.closed or finalists.finals_rounds(state) or not last_counted_round(state):
        return False
    if tournament.is_free_play:
        return schedule.finals_come_next(state) and not state.missing
    if rounds_to_finish(state) <= LAST_ROUNDS:
        return schedule.finals_come_next(state) or not _race(state, None).is_over
    if 2 * len(state.qualifying) < state.planned_rounds:  # No lead is safe before half-way.
        return False
    surest = min(bounds.worst for bounds in _bounds(state, None).values())
    return surest <= (tournament.finalists or 1) < len(state.active)


@cached_per_state
def _race(state: State, before: int | None) -> Race:
    rows = standing_totals(state, before - 1 if before and before <= len(state.qualifying) else None)
    return Race(rows, to_come(state, before), scoring_of(state.tournament))


@cached_per_state
def _bounds(state: State, before: int | None) -> dict[int, RankBounds]:
    race = _race(state, before)
    return _bounds_among(race, set(race.entrants))


def _bounds_among(race: Race, members: set[int]) -> dict[int, RankBounds]:
    best, worst = race.best_ranks(members, members), race.worst_ranks(members, members)
    return {number: RankBounds(best[number], worst[number]) for number in members}


@cached_per_state
def _prospects(state: State, before: int | None) -> dict[int, Prospect]:
    return ranking.prospects(_race(state, before), _stakes(state))


@cached_per_state
def _stakes(state: State) -> ranking.Stakes:
    prizes = [prize for prize in prizes_of(state) if prize.kind != Prize.Kind.CLUB]
    for_places = {contest_of(prize): prize for prize in prizes if prize.kind == Prize.Kind.PLACE}
    return ranking.Stakes(
        finalists=state.tournament.finalists,
        prizes=[ranking.PrizePlace(prize.pk, contest_of(prize), prize.place) for prize in prizes],
        members={contest: set(competing_for(state, prize)) for contest, prize in for_places.items()},
        one_each=state.tournament.one_prize_each,
        took_part=state.took_part.keys(),
        withdrawn={entrant.number for entrant in state.participants if entrant.withdrawn},
    )


def prize_category(state: State, prospect: Prospect) -> str:
    """The category that holds all the prizes which a prospect can still take, if there is one."""
    return next(
        (prize.category for prize in prizes_of(state) if prospect.contests == {contest_of(prize)}), ""
    )
