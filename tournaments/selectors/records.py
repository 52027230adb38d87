"""The records: best game, and where the sheets hold them, 9-letter words and Jarnacs."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from games.engine import SIDES, ScoredRow
from games.lexicon.grammar import LONGEST_WORD
from games.models import Ruling
from tournaments.models import Prize
from tournaments.ranking import shared_ranks
from tournaments.selectors.findings import cases_of, sheets_to_type
from tournaments.selectors.games import Game
from tournaments.selectors.roster import RosterEntrant
from tournaments.selectors.state import State, cached_per_state


@dataclass(frozen=True, slots=True)
class PlayedBoard:
    """`rows` are as they were written. The counts leave out what was struck.

    It `is_missing` from a sheet that gives its points, and only the opponent's words.
    """

    game: Game
    entrant: RosterEntrant
    rows: tuple[ScoredRow, ...]
    struck: frozenset[str]
    steals: int
    nine_letter_words: int
    is_missing: bool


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


def untyped_in_records(state: State) -> list[Game]:
    """The games that the records on words would count, if both their boards were typed."""
    half_typed = [board.game for board in played_boards(state) if board.is_missing]
    return [game for game in (*sheets_to_type(state), *half_typed) if game.round <= len(state.qualifying)]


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
            is_missing = case.sheet.missing_board == side and case.signed[SIDES.index(side)] > 0
            yield PlayedBoard(game, entrant, rows, struck, steals - undone, longest, is_missing)


def _ranked(values: Counter[RosterEntrant]) -> list[Record]:
    best_first = sorted((+values).items(), key=lambda item: (-item[1], item[0].folded_name))
    return [Record(rank, entrant, values[entrant]) for entrant, rank in shared_ranks(best_first)]
