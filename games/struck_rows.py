"""What becomes of each row of the final boards once words are struck."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from games.engine import SIDES, Report, ScoredRow, Sheet, Side, Steal
from games.engine.findings import other
from games.models import Ruling, StrikePolicy
from games.rule_book import RuleBook


@dataclass(frozen=True)
class CountedRow:
    """A row as it counts after the strikes.

    It was written on `written_side`'s board, and now scores as `word` for `side`. `word` is "" if nothing is
    left.
    """

    written: ScoredRow
    written_side: Side
    side: Side
    word: str
    points: int
    struck: tuple[str, ...] = ()
    # The thief of each Jarnac that was struck.
    undone_steals: tuple[Side, ...] = ()


def counted_rows(sheet: Sheet, report: Report, rulings: Iterable[Ruling], book: RuleBook) -> list[CountedRow]:
    strikes = {(one.side, one.word): one for one in rulings if one.kind == Ruling.Kind.STRIKE}
    striker = _Striker(sheet, strikes, book)
    return [striker.count(row, side) for side in SIDES for row in report.boards.get(side, ())]


def board_totals(rows: Sequence[CountedRow]) -> tuple[int, int]:
    a, b = (sum(row.points for row in rows if row.side == side) for side in SIDES)
    return a, b


class _Striker:
    def __init__(self, sheet: Sheet, strikes: Mapping[tuple[str, str], Ruling], book: RuleBook) -> None:
        self.strikes, self.book, self.has_moves = strikes, book, bool(sheet.moves)
        self.steals = {(move.side, move.base, move.word) for move in sheet.moves if isinstance(move, Steal)}

    def count(self, row: ScoredRow, side: Side) -> CountedRow:
        """Apply the strikes to one row, taking it back to before its holder's first struck word.

        A struck Jarnac gives the row back to its victim, who did no wrong, even under the policy by which a
        struck row scores nothing.
        """
        words, holder = list(row.words), side
        struck: list[str] = []
        thieves: list[Side] = []
        while words:
            # Without moves, all of a row's findings are on the board where it was written.
            author = holder if self.has_moves else side
            stolen_at = (
                self._stolen_at(words, author) if self.has_moves or (row.stolen and not thieves) else None
            )
            hits = [at for at in range(stolen_at or 0, len(words)) if (author, words[at]) in self.strikes]
            if not hits:
                break
            struck += [words[at] for at in hits]
            before = words[: hits[0]] or self._typed_previous(self.strikes[author, words[0]])
            if hits[0] != stolen_at:
                words = before if self.book.policy == StrikePolicy.PREVIOUS_WORD else []
                break
            thieves.append(holder)
            words, holder = before, other(holder)
        if not struck or self.book.policy == StrikePolicy.SIGNED_SCORE:
            return CountedRow(row, side, side, row.word, row.points, tuple(struck))
        word = words[-1] if words else ""
        return CountedRow(row, side, holder, word, self.book.points(word), tuple(struck), tuple(thieves))

    def _stolen_at(self, words: Sequence[str], holder: Side) -> int | None:
        """The place in the row of the word with which its holder stole it, where that is known."""
        for at in reversed(range(len(words))):
            if self.has_moves:
                if (holder, words[at - 1] if at else None, words[at]) in self.steals:
                    return at
            elif (strike := self.strikes.get((holder, words[at]))) and strike.was_steal:
                return at
        return None

    def _typed_previous(self, strike: Ruling) -> list[str]:
        previous = strike.previous_word
        return [previous] if previous and not self.book.objection_to_previous(previous, strike.word) else []
