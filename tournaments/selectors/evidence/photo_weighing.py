"""What a game could come to if the reading of its photo were confirmed.

That takes several checks of a sheet, so each answer is cached under everything that it was worked out from.
"""

import json
import weakref
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from django.forms import model_to_dict

from games.engine import Rules, Sheet
from games.lexicon import Lexicon
from games.models import Ruling, Scoresheet, StrikePolicy
from games.photo_form import sheet_as_read
from games.refereeing import Case
from games.rule_book import RuleBook
from tournaments.models import Photo
from tournaments.selectors.evidence.doubts import UNKNOWN, Doubt, doubt_of_another_sheet

ANSWERS_KEPT = 2048


class Weighed(NamedTuple):
    """The doubt that a photo casts. `is_clear` says that each side has a sure total, or words to check it."""

    doubt: Doubt
    is_clear: bool


def weigh_reading(
    photo: Photo, entered: Scoresheet | None, book: RuleBook, ways_round: tuple[bool, ...], *, is_judged: bool
) -> Weighed:
    """Weigh a photo against the `entered` sheet. Each of `ways_round` says if its sides are swapped."""
    rulings = [model_to_dict(one, exclude=["sheet"]) for one in entered.rulings.all()] if entered else []
    rows = json.dumps([photo.stored_reading, entered and (entered.text, entered.stored_report), rulings])
    # A weak reference, so that an old answer does not keep a replaced word list in memory.
    lexicon = weakref.ref(book.lexicon)
    return _weigh(rows, book.rules, lexicon, book.policy, ways_round, is_judged)


@lru_cache(maxsize=ANSWERS_KEPT)
def _weigh(
    rows: str,
    rules: Rules,
    reference: weakref.ref[Lexicon],
    policy: StrikePolicy,
    ways_round: tuple[bool, ...],
    is_judged: bool,
) -> Weighed:
    stored_reading, stored_sheet, rulings = json.loads(rows)
    reading, lexicon = Photo(stored_reading=stored_reading).reading, reference()
    assert reading
    assert lexicon
    book, entered, doubt = RuleBook(rules, lexicon, policy), None, Doubt()
    if not (paper := sheet_as_read(reading, book)).score:
        return Weighed(UNKNOWN, is_clear=False)
    if stored_sheet:
        row = Scoresheet(text=stored_sheet[0], stored_report=stored_sheet[1])
        entered = Case(row.parsed, row.report, [Ruling(**values) for values in rulings], book)
    for is_swapped in ways_round:
        for sheet in _confirmable(paper.mirrored() if is_swapped else paper, entered):
            doubt |= doubt_of_another_sheet(entered, sheet, book, is_judged=is_judged)
    return Weighed(doubt, all(side.total_is_sure or bool(side.rows) for side in reading.sides.values()))


def _confirmable(paper: Sheet, entered: Case | None) -> Iterator[Sheet]:
    """Each new sheet that could come of a photo: a person takes its totals, its words, or both."""
    if entered and paper.score != entered.signed:
        yield replace(entered.sheet, score=paper.score)
    if entered and (not paper.has_words or _only_repeats(paper, entered)):
        return
    yield paper
    if entered and paper.score != entered.signed:
        yield replace(paper, score=entered.signed)


def _only_repeats(paper: Sheet, entered: Case) -> bool:
    """Whether a photo has only the words already entered, on a sheet with no ruling or open finding.

    With either, the same words could still matter: the photo may lack a row's earlier words or the moves, on
    which a ruling's worth depends.
    """
    return not (entered.rulings or entered.open_findings) and _words(paper) == _words_entered(entered)


def _words(paper: Sheet) -> set[tuple[str, str, bool]]:
    return {(side, row.word, row.stolen) for side, rows in paper.boards.items() for row in rows}


def _words_entered(entered: Case) -> set[tuple[str, str, bool]]:
    return {(side, row.word, row.stolen) for side, rows in entered.report.boards.items() for row in rows}
