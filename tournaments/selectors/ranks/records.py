"""The records: best game, and where the sheets hold them, 9-letter words and Jarnacs."""

from collections import Counter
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
    rank: int
    entrant: RosterEntrant
    value: int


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
    last, values = len(state.qualifying), Counter[RosterEntrant]()
    if kind == Prize.Kind.BEST_GAME:
        for game in state.games:
            if game.is_played and game.round <= last:
                for entrant, score in zip(game.entrants, game.score, strict=True):
                    values[entrant] = max(values[entrant], score)
    else:
        counts_steals = kind == Prize.Kind.JARNACS
        for game, entrant, board in played_boards(state):
            if game.round <= last:
                values[entrant] += board.steals if counts_steals else board.nine_letter_words
    return _ranked(values)


def untyped_in_records(state: State) -> list[Game]:
    """The games that the records on words would count, if both their boards were typed."""
    half_typed = [board.game for board in played_boards(state) if board.tally.is_missing]
    return [game for game in (*sheets_to_type(state), *half_typed) if game.round <= len(state.qualifying)]


def _ranked(values: Counter[RosterEntrant]) -> list[Record]:
    best_first = sorted((+values).items(), key=lambda item: (-item[1], item[0].folded_name))
    return [Record(rank, entrant, values[entrant]) for entrant, rank in shared_ranks(best_first)]
