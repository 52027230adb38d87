"""Caches the search for missed Jarnacs, by the sheet's text, the rules and the dictionary."""

import weakref
from functools import lru_cache

from games.engine import Analysis, Rules, analyse
from games.engine.notation import read_written_sheet
from games.lexicon import Lexicon
from games.models import Scoresheet
from games.rule_book import RuleBook

ANALYSES_KEPT = 256


def analysis_of(sheet: Scoresheet, book: RuleBook) -> Analysis:
    # A weak reference, so that an old analysis does not keep a replaced word list in memory.
    return _analysis(sheet.text, book.rules, weakref.ref(book.lexicon))


@lru_cache(maxsize=ANALYSES_KEPT)
def _analysis(text: str, rules: Rules, reference: weakref.ref[Lexicon]) -> Analysis:
    lexicon = reference()
    assert lexicon
    return analyse(read_written_sheet(text), rules, lexicon.publishable)
