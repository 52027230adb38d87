"""Fit imported games into a knockout bracket, which may be only partly played."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from games.files.problems import RejectedFile
from tournaments import pairing
from tournaments.models import Round, Tournament
from tournaments.selectors.finals import finalists, knockout
from tournaments.selectors.finals.knockout import FinalsMatch
from tournaments.selectors.ranks.standings import standings
from tournaments.selectors.state import State
from tournaments.services.rounds import seating

Pairs = Sequence[tuple[int, ...]]


class ExpectedFinals(NamedTuple):
    """The finals that were planned, which a file's games may not show yet. `size` is 0 if it is unknown."""

    size: int
    has_third_place: bool


def fit_into_bracket(
    tournament: Tournament, round_: Round, pairs: Pairs, later: Pairs, row: int, expected: ExpectedFinals
) -> None:
    """Give a round its place in the finals, or refuse games that the bracket does not have.

    `later` holds the file's games in the rounds after this one. Where several brackets fit, that of
    the expected size is taken: a game between the second and the third is a final if the first had left.
    """
    state = State(tournament)
    if not finalists.finals_rounds(state):
        round_.qualifiers = _qualifiers(state, pairs, later, expected.size)
        if len(round_.qualifiers) < max(tournament.finalists, 2):
            raise RejectedFile.because("bracket", row, round=round_.number)
        tournament.finalists = len(round_.qualifiers)
        tournament.third_place_game |= expected.has_third_place
    elif not round_.pk:
        round_.leg = knockout.next_leg(state)
    had_third_place, tournament.third_place_game = tournament.third_place_game, True
    due = {_pair_of(match): match for match in _due(State(tournament), round_)}
    if strays := [frozenset(pair) for pair in pairs if frozenset(pair) not in due]:
        is_replayed = strays[0] in map(_pair_of, knockout.current_matches(state))
        raise RejectedFile.because("match-format" if is_replayed else "bracket", row, round=round_.number)
    tournament.third_place_game = had_third_place or any(due[frozenset(one)].is_third_place for one in pairs)
    tournament.save(update_fields=["finalists", "third_place_game"])


def seat_unplayed(tournament: Tournament, round_: Round) -> None:
    """Leave to be played the games of a new round that the file lacks."""
    state = State(tournament)
    owed = [match for match in knockout.current_matches(state) if knockout.lacks_a_game_in(match, round_)]
    seating.save_tables(state, round_, seating.knockout_tables(state, round_, owed))


def _due(state: State, round_: Round) -> list[FinalsMatch]:
    if round_.pk:
        is_latest = round_ == state.current
        return [
            one
            for one in knockout.current_matches(state)
            if is_latest and knockout.lacks_a_game_in(one, round_)
        ]
    is_ready = not any(state.missing_in(earlier) for earlier in finalists.finals_rounds(state))
    return knockout.next_matches(state, round_.qualifiers) if is_ready else []


def _pair_of(match: FinalsMatch) -> frozenset[int]:
    return frozenset(entrant.number for entrant in match.entrants)


def _qualifiers(state: State, pairs: Pairs, later: Pairs, size: int) -> list[int]:
    """The likeliest seeding that gives these games in the first round, if any does."""
    games = set(map(frozenset, pairs))
    everyone = {number for pair in (*pairs, *later) for number in pair}
    own = finalists.qualifiers(state)
    if len(own) == state.tournament.finalists and games <= _first_games(own):
        return own
    has_later_stage = not games.issuperset(map(frozenset, later))
    orders = _seedings(state, pairs, everyone, has_later_stage)
    fitting = (order for order in orders if _first_games(order) == games)
    return min(fitting, key=lambda order: len(order) != size, default=[])


def _seedings(
    state: State, pairs: Pairs, everyone: Collection[int], has_later_stage: bool
) -> Iterator[list[int]]:
    """Yield the seedings to try: by the standings, then as the file lists the games.

    The first includes the top seeds who rest in the first round, even if the file stops before they play.
    """
    ranked = [line.entrant.number for line in standings(state)]
    ranked += sorted(set(everyone) - set(ranked))
    seated = {number for pair in pairs for number in pair}
    if not has_later_stage or len(everyone) > len(seated):
        yield ranked[: max(map(ranked.index, everyone)) + 1]
    yield [number for number in ranked if number in everyone]
    listed = [number for pair in pairs for number in sorted(pair, key=ranked.index)]
    if len(seated) in pairing.KNOCKOUT_SIZES and len(listed) == len(seated) == len(
        pairing.bracket_order(len(seated))
    ):
        yield [
            number for _seed, number in sorted(zip(pairing.bracket_order(len(listed)), listed, strict=True))
        ]


def _first_games(order: Sequence[int]) -> set[frozenset[int | None]]:
    matches = pairing.knockout_round(order, [], False) if len(order) in pairing.KNOCKOUT_SIZES else []
    return {frozenset((match.higher, match.lower)) for match in matches}
