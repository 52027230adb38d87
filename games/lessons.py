"""What a finished game could have been: the words that its rows could have become, and the missed Jarnacs.

They come from `Lexicon.publishable`, so a word that only an organiser's list holds is never among them.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.engine import SIDES, MissedJarnac, Side
from games.engine.board import UNSEEN
from games.engine.growth import Growth, with_leftovers, with_one_letter
from games.lexicon.usage import everyday_ranks
from games.refereeing import Case
from games.rule_book import RuleBook

BEST_FEW = 3
MOST_FROM_LEFTOVERS = 5
# Under a list that replaces the default, every suggestion is one of its words. A table chooses the sheet that
# it sends, so these limits are all that one game can make the site print: 16 rows × 4 + 10 words.
MOST_OF_AN_OWN_LIST = 2
MOST_MISSED_OF_AN_OWN_LIST = 10


class RowLesson(NamedTuple):
    """The words that one row could have become, each list with the best first."""

    word: str
    with_leftovers: list[Growth]
    with_one_letter: list[Growth]

    @property
    def growths(self) -> list[Growth]:
        return [*self.with_leftovers, *self.with_one_letter]


class BoardLesson(NamedTuple):
    """One side's rows that could have grown. `leftovers` is empty if there were none, or none were noted."""

    side: Side
    name: str
    leftovers: str
    rows: list[RowLesson]

    @property
    def best(self) -> list[Growth]:
        """The best few suggestions, each for a different row."""
        tops = (min(row.growths, key=lambda one: one.merit) for row in self.rows)
        return sorted(tops, key=lambda one: one.merit)[:BEST_FEW]

    @property
    def has_more(self) -> bool:
        return len({(one.base, one.word) for row in self.rows for one in row.growths}) > len(self.best)


def board_lessons(case: Case, names: Mapping[Side, str], racks: Mapping[Side, str]) -> list[BoardLesson]:
    """Suggest words for each side's rows, as they count after the rulings."""
    lessons = []
    for side in SIDES:
        rack = "".join(sorted(racks.get(side, "").replace(UNSEEN, "")))
        words = [row.word for row in case.rows if row.side == side and row.word][: case.book.rules.lines]
        rows = (_row_lesson(word, rack, case.book) for word in dict.fromkeys(words))
        if growing := [row for row in rows if row.with_leftovers or row.with_one_letter]:
            lessons.append(BoardLesson(side, names[side], rack, growing))
    return lessons


def _row_lesson(word: str, rack: str, book: RuleBook) -> RowLesson:
    lexicon = book.lexicon.publishable
    most = MOST_OF_AN_OWN_LIST if book.lexicon.replaces_the_default else None
    return RowLesson(
        word,
        with_leftovers(word, rack, book.rules, lexicon)[: most or MOST_FROM_LEFTOVERS],
        with_one_letter(word, book.rules, lexicon)[:most],
    )


def best_missed_first(missed: Sequence[MissedJarnac], book: RuleBook) -> list[MissedJarnac]:
    """Order the missed Jarnacs: everyday words first, then the longest, then as they came."""
    ordered = sorted(missed, key=lambda one: (one.word not in everyday_ranks(), -len(one.word)))
    return ordered[: MOST_MISSED_OF_AN_OWN_LIST if book.lexicon.replaces_the_default else None]
