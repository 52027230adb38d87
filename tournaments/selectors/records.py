"""The records: best game, and where the sheets hold them, 9-letter words and Jarnacs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import SIDES, ScoredRow
from games.lexicon.grammar import LONGEST_WORD
from games.models import Ruling
from tournaments.models import Prize
from tournaments.ranking import shared_ranks
from tournaments.selectors.findings import sheets_of
from tournaments.selectors.games import Game
from tournaments.selectors.roster import Entry
from tournaments.selectors.state import State, remembered


@dataclass(frozen=True, slots=True)
class PlayedBoard:
    game: Game
    entry: Entry
    rows: tuple[ScoredRow, ...]
    struck: frozenset[str]
    steals: int

    @property
    def nine_letter_words(self) -> list[str]:
        standing = (row for row in self.rows if self.struck.isdisjoint(row.words))
        return [row.word for row in standing if len(row.word) == LONGEST_WORD]


@dataclass(frozen=True)
class Record:
    rank: int
    entry: Entry
    value: int


@remembered
def played_boards(state: State) -> list[PlayedBoard]:
    """Every final board of the confirmed games whose words are known."""
    return list(_boards(state))


@remembered
def records(state: State) -> dict[str, list[Record]]:
    """By kind of prize, best first. Finals are left out, since not everyone could play them."""
    last = len(state.qualifying)
    best_game: Counter[Entry] = Counter()
    for game in state.games:
        if game.is_played and game.round <= last:
            for entry, score in zip(game.entries, (game.first_score, game.second_score), strict=True):
                best_game[entry] = max(best_game[entry], score or 0)
    nine_letter_words: Counter[Entry] = Counter()
    jarnacs: Counter[Entry] = Counter()
    for board in played_boards(state):
        if board.game.round <= last:
            nine_letter_words[board.entry] += len(board.nine_letter_words)
            jarnacs[board.entry] += board.steals
    return {
        Prize.Kind.BEST_GAME: _ranked(best_game),
        Prize.Kind.NINE_LETTER_WORDS: _ranked(nine_letter_words),
        Prize.Kind.JARNACS: _ranked(jarnacs),
    }


def _boards(state: State) -> Iterator[PlayedBoard]:
    for game, sheet in sheets_of(game for game in state.games if game.is_played and game.has_words):
        strikes = [ruling for ruling in sheet.rulings.all() if ruling.kind == Ruling.Kind.STRIKE]
        for side, entry in zip(SIDES, game.entries, strict=True):
            rows = sheet.report.boards.get(side, ())
            steals = sheet.report.steals[side] if sheet.report.steals else sum(row.stolen for row in rows)
            struck = frozenset(ruling.word for ruling in strikes if ruling.side == side)
            yield PlayedBoard(game, entry, rows, struck, steals)


def _ranked(values: Counter[Entry]) -> list[Record]:
    best_first = sorted((+values).items(), key=lambda item: (-item[1], item[0].folded_name))
    return [Record(rank, entry, values[entry]) for entry, rank in shared_ranks(best_first)]
