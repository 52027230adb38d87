"""The records: best game, and where the sheets hold them, 9-letter words and Jarnacs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import SIDES, ScoredRow
from games.lexicon.grammar import LONGEST_WORD
from games.models import Ruling
from tournaments.models import Prize
from tournaments.ranking import shared_ranks
from tournaments.selectors.findings import cases_of
from tournaments.selectors.games import Game
from tournaments.selectors.roster import RosterEntrant
from tournaments.selectors.state import State, cached_per_state


@dataclass(frozen=True, slots=True)
class PlayedBoard:
    """`rows` are as they were written. The counts leave out what was struck."""

    game: Game
    entrant: RosterEntrant
    rows: tuple[ScoredRow, ...]
    struck: frozenset[str]
    steals: int
    nine_letter_words: int


@dataclass(frozen=True)
class Record:
    rank: int
    entrant: RosterEntrant
    value: int


@cached_per_state
def played_boards(state: State) -> list[PlayedBoard]:
    """Every final board of the confirmed games whose words are known."""
    return list(_boards(state))


@cached_per_state
def records(state: State) -> dict[str, list[Record]]:
    """Rank the entrants for each kind of record. Finals are left out, since not everyone could play them."""
    last = len(state.qualifying)
    best_game: Counter[RosterEntrant] = Counter()
    for game in state.games:
        if game.is_played and game.round <= last:
            for entrant, score in zip(game.entrants, (game.first_score, game.second_score), strict=True):
                best_game[entrant] = max(best_game[entrant], score or 0)
    nine_letter_words: Counter[RosterEntrant] = Counter()
    jarnacs: Counter[RosterEntrant] = Counter()
    for board in played_boards(state):
        if board.game.round <= last:
            nine_letter_words[board.entrant] += board.nine_letter_words
            jarnacs[board.entrant] += board.steals
    return {
        Prize.Kind.BEST_GAME: _ranked(best_game),
        Prize.Kind.NINE_LETTER_WORDS: _ranked(nine_letter_words),
        Prize.Kind.JARNACS: _ranked(jarnacs),
    }


def _boards(state: State) -> Iterator[PlayedBoard]:
    for game, case in cases_of(state, (game for game in state.games if game.is_played and game.has_words)):
        strikes = [ruling for ruling in case.rulings if ruling.kind == Ruling.Kind.STRIKE]
        for side, entrant in zip(SIDES, game.entrants, strict=True):
            rows = case.report.boards.get(side, ())
            steals = case.report.steals[side] if case.report.steals else sum(row.stolen for row in rows)
            undone = sum(row.undone_steals.count(side) for row in case.rows)
            struck = frozenset(ruling.word for ruling in strikes if ruling.side == side)
            longest = sum(
                row.side == side and len(row.word) == LONGEST_WORD and not row.struck for row in case.rows
            )
            yield PlayedBoard(game, entrant, rows, struck, steals - undone, longest)


def _ranked(values: Counter[RosterEntrant]) -> list[Record]:
    best_first = sorted((+values).items(), key=lambda item: (-item[1], item[0].folded_name))
    return [Record(rank, entrant, values[entrant]) for entrant, rank in shared_ranks(best_first)]
