"""The bracket as it is drawn, on phones, the projector and paper."""

from dataclasses import dataclass

from tournaments.pairing import MatchFormat
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.finals import knockout
from tournaments.selectors.finals.finalists import seeding
from tournaments.selectors.finals.knockout import FinalsMatch
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State

STAGES_IN_LARGE = 3


@dataclass(frozen=True)
class DrawnGame:
    """One entrant's side of a game. With no `score` it was a forfeit, and `won` says in whose favour."""

    score: int | None
    won: bool


@dataclass(frozen=True)
class BracketSlot:
    """One side of a match. `total` is its wins or its aggregate, in a match of several games."""

    entrant: RosterEntrant | None = None
    seed: int | None = None
    games: tuple[DrawnGame, ...] = ()
    total: float | None = None
    won: bool = False


@dataclass(frozen=True)
class DrawnMatch:
    match: FinalsMatch
    slots: tuple[BracketSlot, ...]


@dataclass(frozen=True)
class DrawnStage:
    size: int
    matches: list[DrawnMatch]


def drawn_bracket(state: State) -> list[DrawnStage]:
    stages = knockout.sized_stages(state)
    return [DrawnStage(size, [_drawn(state, match) for match in matches]) for size, matches in stages]


def bracket_in_large(state: State) -> list[list[DrawnStage]]:
    """What a big screen has room for: the last three stages or, in the round of 16, its two halves."""
    stages = drawn_bracket(state)
    if len(stages) <= STAGES_IN_LARGE or len(knockout.stages(state)) > 1:
        return [stages[-STAGES_IN_LARGE:]] if stages else []
    halves = [[_half(stage, half) for stage in stages[:2]] for half in (0, 1)]
    return [half for half in halves if not all(drawn.match.is_rest for drawn in half[0].matches)]


def _half(stage: DrawnStage, half: int) -> DrawnStage:
    count = len(stage.matches) // 2
    return DrawnStage(stage.size, stage.matches[half * count : (half + 1) * count])


def _drawn(state: State, match: FinalsMatch) -> DrawnMatch:
    slots = [_slot(state, match, side) for side in range(len(match.entrants))]
    return DrawnMatch(match, (*slots, BracketSlot(), BracketSlot())[:2])


def _slot(state: State, match: FinalsMatch, side: int) -> BracketSlot:
    entrant = match.entrants[side]
    games = tuple(_game(game, entrant) for game in match.games if game.is_confirmed)
    totals = match.score.points if match.format == MatchFormat.AGGREGATE else match.score.wins
    total = totals[side] if match.has_several_games and games else None
    return BracketSlot(
        entrant, seeding(state).index(entrant.number) + 1, games, total, match.winner is entrant
    )


def _game(game: Game, entrant: RosterEntrant) -> DrawnGame:
    return DrawnGame(game.score[entrant is game.second] if game.is_played else None, game.winner is entrant)
