"""Bounds how far the rulings that a case still awaits could move its score and its counts.

A bound may be too wide, but never too narrow.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from games.engine import SIDES, Code, Finding, Side, Steal
from games.engine.moves import WordMove
from games.lexicon.grammar import LONGEST_WORD
from games.models import Ruling
from games.ruled_moves import IllegalMove
from games.scores import HIGHEST_SCORE, Score, floored, minus, plus
from games.struck_rows import board_totals, counted_rows

if TYPE_CHECKING:
    from games.refereeing import Case

# Every order of decisions on this many illegal words is tried. With more, the sheet could mean anything.
MOVES_TRIED = 2


def possible_scores(case: "Case") -> set[Score]:
    """Return the case's score, and the extremes to which the awaited rulings could take it."""
    if not (case.open_findings or case.outdated):
        return {case.score}
    if has_unknown_worth(case):
        # A score may pass the highest that can be typed, once a stolen row is given back.
        most = max(HIGHEST_SCORE, *plus(case.score, case.report.scores or (0, 0)))
        return {case.score, (most, 0), (0, most)}
    return {
        score
        for moved in _after_any_moves(case)
        for one in _after_any_totals(moved, may_take_the_sum=bool(case.other_errors))
        for score in (one.score, *(_worst_for(one, side) for side in SIDES))
    }


def has_unknown_worth(case: "Case") -> bool:
    """Whether the sheet is too faulty to tell how many points its open findings could move."""
    if not case.open_findings:
        return False
    words = _illegal_words(case)
    return (
        any(_casts_doubt_on_the_boards(error, case) for error in case.errors)
        or (bool(case.errors) and case.sum_of_words is None)
        or len(words) > MOVES_TRIED
        or (bool(words) and any(one.differs for one in case.assessments))
        or (_has_queries(case) and _has_a_row_that_shrank(case))
    )


def could_change_jarnacs(case: "Case") -> bool:
    if has_unknown_worth(case):
        return True
    has_steals = any(isinstance(move, Steal) for move in case.sheet.moves) or any(
        (case.report.steals or {}).values()
    )
    return has_steals and _could_change_rows(case)


def could_change_nine_letter_words(case: "Case") -> bool:
    if has_unknown_worth(case):
        return True
    words = [move.word for move in case.sheet.moves if isinstance(move, WordMove)]
    words += [word for row in case.rows for word in row.written.words]
    return any(len(word) == LONGEST_WORD for word in words) and _could_change_rows(case)


def _could_change_rows(case: "Case") -> bool:
    return bool(case.outdated or _has_queries(case) or _illegal_words(case))


def _has_queries(case: "Case") -> bool:
    return any(not query.is_note for query in case.queries)


def _illegal_words(case: "Case") -> list[IllegalMove]:
    """List the illegal plays and Jarnacs. Draws, swaps and passes are left out, as they move no word."""
    return [one for one in case.illegal_moves if isinstance(one.move, WordMove)]


def _casts_doubt_on_the_boards(error: Finding, case: "Case") -> bool:
    if case.sheet.move_of(error):
        return error.code == Code.NOT_ON_BOARD
    is_about_a_rack = error.code == Code.BOARD_MISMATCH and error.params["why"] == "rack"
    return not is_about_a_rack and error.code not in (Code.SCORE_MISMATCH, Code.NOT_FINISHED)


def _has_a_row_that_shrank(case: "Case") -> bool:
    """Whether a row has a word shorter than the one before it, or ends on a word too long to score.

    On such a row a strike can add points, so striking every word is not the worst that can happen.
    """
    histories = [row.words for rows in case.written_report.boards.values() for row in rows]
    lengths = [[len(word) for word in words] for words in histories]
    return any(row != sorted(row) or row[-1] > LONGEST_WORD for row in lengths)


def _after_any_moves(case: "Case") -> Iterator["Case"]:
    """Yield the case, and each case that cancelling or allowing its illegal words leads to."""
    yield case
    for illegal in _illegal_words(case):
        yield from _after_any_moves(case.cancel(illegal))
        yield from _after_any_moves(case.let_stand(illegal))


def _after_any_totals(case: "Case", *, may_take_the_sum: bool) -> Iterator["Case"]:
    """Yield the case, and each case that updating its rulings or ruling on its totals leads to."""
    # A ruling that was left to stand is reviewed again once another decision changes its worth.
    is_reviewable = any(one.differs for one in case.assessments)
    for one in (case, case.updated(), case.with_todays_worths()) if is_reviewable else (case,):
        yield one
        if one.errors and one.ruling_on_the_score:
            yield one.keep_signed()
        if (may_take_the_sum or one.other_errors) and one.has_another_sum:
            yield one.take_recomputed()


def _worst_for(case: "Case", side: Side) -> Score:
    """The score with all of this side's queried words struck, and the most given back to the other."""
    queries = [query for query in case.queries if query.side == side and not query.is_note]
    if not queries:
        return case.score
    made = [one.ruling for one in case.assessments if one.applies]
    strikes = [Ruling(kind=Ruling.Kind.STRIKE, side=side, word=one.word, was_steal=True) for one in queries]
    before, after = (
        board_totals(counted_rows(case.sheet, case.report, rulings, case.book))
        for rulings in (made, made + strikes)
    )
    unknown = [one for one in queries if case.may_be_the_steal(one) and case.lacks_previous_word(one)]
    given_back = sum((len(query.word) - 1) ** 2 for query in unknown)
    gift = (0, given_back) if side == "A" else (given_back, 0)
    return floored(plus(case.unfloored_score, minus(after, before), gift))
