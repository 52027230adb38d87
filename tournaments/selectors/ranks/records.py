"""The records: best game, and where the sheets hold them, 9-letter words and Jarnacs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from games.tally import BoardTally
from tournaments.models import Prize
from tournaments.ranking import shared_ranks
from tournaments.selectors.entrants.roster import RosterEntrant
from tournaments.selectors.results.findings import sheets_to_type
from tournaments.selectors.results.tallies import typed_tallies
from tournaments.selectors.rounds.games import Game
from tournaments.selectors.state import State, cached_per_state

KINDS = Prize.Kind.BEST_GAME, Prize.Kind.NINE_LETTER_WORDS, Prize.Kind.JARNACS


class PlayedBoard(NamedTuple):
    game: Game
    entrant: RosterEntrant
    tally: BoardTally


@dataclass(frozen=True)
class Record:
    """An entrant's figure, and the game in which they reached it."""

    rank: int
    entrant: RosterEntrant
    value: int
    game: Game

    @property
    def holder(self) -> RosterEntrant:
        """The entrant under the names of those who set the record, and not of a later substitute."""
        return self.entrant.in_round(self.game.round)


@cached_per_state
def played_boards(state: State) -> list[PlayedBoard]:
    """Every final board of the confirmed games whose words are known."""
    return [
        PlayedBoard(game, entrant, board)
        for game, tally in typed_tallies(state).items()
        for entrant, board in zip(game.entrants, tally.boards, strict=True)
    ]


def records(state: State) -> dict[str, list[Record]]:
    return {kind: ranked_for(state, kind) for kind in KINDS}


@cached_per_state
def ranked_for(state: State, kind: str) -> list[Record]:
    """Rank the entrants for one kind of record. Finals are left out, since not everyone could play them."""
    held: dict[RosterEntrant, tuple[int, Game]] = {}
    for game, entrant, figure in _figures(state, kind):
        before = held[entrant][0] if entrant in held else 0
        value = figure if kind == Prize.Kind.BEST_GAME else before + figure
        if value > before and game.round <= len(state.qualifying):
            held[entrant] = value, game
    values = ((entrant, value) for entrant, (value, _game) in held.items())
    best_first = sorted(values, key=lambda item: (-item[1], item[0].folded_name))
    return [Record(rank, entrant, *held[entrant]) for entrant, rank in shared_ranks(best_first)]


def untyped_in_records(state: State) -> list[Game]:
    """The games that the records on words would count, if both their boards were typed."""
    half_typed = [board.game for board in played_boards(state) if board.tally.is_missing]
    return [game for game in (*sheets_to_type(state), *half_typed) if game.round <= len(state.qualifying)]


def _figures(state: State, kind: str) -> Iterator[tuple[Game, RosterEntrant, int]]:
    """What each side of each game did towards one kind of record, in the order of play."""
    if kind == Prize.Kind.BEST_GAME:
        for game in state.games:
            if game.is_played:
                for entrant, score in zip(game.entrants, game.score, strict=True):
                    yield game, entrant, score
    else:
        counts_steals = kind == Prize.Kind.JARNACS
        for game, entrant, board in sorted(played_boards(state), key=lambda one: one.game.round):
            yield game, entrant, board.steals if counts_steals else board.nine_letter_words
