"""Why a referee ruled, in words for the players: what the engine found, and the rule that it rests on.

Only the findings that a ruling settled are told. One that still awaits the referee stays at the desk.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine import Code, Finding, Report
from games.finding_keys import finding_key
from games.lexicon import Lexicon
from games.lexicon.usage import everyday_ranks
from games.messages import RULE_NAMES, Names, describe, without_hints
from games.models import Ruling
from games.refereeing import Assessment, Case
from games.ruling_words import row_sentence, sentence_in_case, worth
from games.settled_findings import covered_by

FINDINGS_TOLD = 3
EXAMPLES_TOLD = 2

_ENDING = gettext_lazy("The game ends when a board is full, unless it is stopped before.")
_ADDITION = gettext_lazy(
    "Each word scores the square of its length, and a total is the sum of a board’s words."
)
_IN_THE_LIST = gettext_lazy("A word must be in the tournament’s word list, unless the referee accepts it.")
RULES = {
    Code.WORD_LENGTH: gettext_lazy("A word has 3 to 9 letters."),
    Code.NOT_AN_EXTENSION: gettext_lazy("A word grows by keeping all its letters, and adding at least one."),
    Code.TOO_MANY_LINES: gettext_lazy("A new word, or a stolen one, needs a free line."),
    Code.TILE_SUPPLY: gettext_lazy("A game can use only the tiles that the bag holds."),
    Code.NOT_ON_BOARD: gettext_lazy("Only a word that is on the board can grow, or be stolen."),
    Code.NOT_IN_RACK: gettext_lazy("The letters that are played must come from the rack."),
    Code.BAD_DRAW: gettext_lazy(
        "A player draws six letters to begin, then one at the start of each turn and one after each word."
    ),
    Code.BAD_SWAP: gettext_lazy(
        "From the second turn on, three letters may be swapped in place of the first draw."
    ),
    Code.OUT_OF_TURN: gettext_lazy("The players take turns, and a turn ends with a pass."),
    Code.LATE_JARNAC: gettext_lazy(
        "A Jarnac is called just after the opponent’s pass, before drawing or playing, "
        "and within any limit that the tournament sets."
    ),
    Code.AFTER_END: _ENDING,
    Code.BOTH_FULL: _ENDING,
    Code.NOT_FINISHED: _ENDING,
    Code.BOARD_MISMATCH: gettext_lazy("The boards on the sheet must be those that its moves give."),
    Code.SCORE_MISMATCH: _ADDITION,
    Code.IMPOSSIBLE_SCORE: _ADDITION,
    Code.UNKNOWN_WORD: _IN_THE_LIST,
    Code.CONJUGATED: RULE_NAMES["no-conjugated"],
    Code.SAME_ROOT: RULE_NAMES["new-root"],
    Code.LAST_LINE: RULE_NAMES["last-line"],
    Code.UNKNOWN_GRAMMAR: gettext_lazy(
        "Where the word list does not give a word’s grammar, the referee decides."
    ),
}


class ExplainedRuling(NamedTuple):
    """A ruling, with what was decided, what the engine had found, the rules, and what came of it."""

    ruling: Ruling
    decision: str
    findings: list[str]
    rules: list[str]
    effects: list[str]


def explained_rulings(case: Case, names: Names) -> list[ExplainedRuling]:
    return [_explained(one, case, names) for one in case.in_force]


def _explained(assessment: Assessment, case: Case, names: Names) -> ExplainedRuling:
    ruling, keys = assessment.ruling, covered_by(case, assessment.ruling)
    # A cancelled move's errors are only in the reports from before it was cancelled.
    reports = (case.report, case.written_report, *case.replays.values())
    settled: dict[str, Finding] = {}
    for finding in (one for report in reports for one in report.findings):
        if (key := finding_key(finding, case.sheet)) in keys and ruling.side in ("", finding.side):
            settled.setdefault(repr(key), finding)
    told = [public_sentence(one, names, case.book.lexicon) for one in list(settled.values())[:FINDINGS_TOLD]]
    rules = dict.fromkeys(str(RULES[key[0]]) for key in keys if key and str(key[0]) in RULES)
    return ExplainedRuling(
        ruling,
        sentence_in_case(ruling, case),
        [*dict.fromkeys(told), *["…"] * (len(settled) > FINDINGS_TOLD)],
        list(rules)[:FINDINGS_TOLD],
        list(dict.fromkeys(filter(None, _effects(assessment, case, names)))),
    )


def _effects(assessment: Assessment, case: Case, names: Names) -> Iterator[str]:
    ruling = assessment.ruling
    if ruling.kind == Ruling.Kind.STRIKE and assessment.applies:
        yield from (row_sentence(row, case, names) for row in case.rows if ruling.word in row.struck)
    if ruling.moved_points:
        yield worth(ruling.points, names).replace(" +", "\u00a0+").replace(" −", "\u00a0−") + "."
    else:
        yield _("The score does not change.")
    if assessment.differs:
        yield _("The sheet, the rules or the word list have changed since this ruling, which still counts.")


def brief_grounds(ruling: Ruling, report: Report, names: Names) -> str:
    """Give the engine's sentence for a struck word or a cancelled move, without reading the sheet."""
    if ruling.kind not in (Ruling.Kind.STRIKE, Ruling.Kind.CANCEL_MOVE):
        return ""
    named = [key[:2] for key in ruling.errors]
    found = (one for one in report.findings if one.side == ruling.side and [one.code, one.word] in named)
    return next((public_sentence(one, names, None) for one in found), "")


def public_sentence(finding: Finding, names: Names, lexicon: Lexicon | None) -> str:
    """Describe a finding with no near words, and with only those examples that `lexicon` may publish."""
    if finding.code != Code.LAST_LINE:
        return describe(without_hints(finding), names)
    extensions: Iterable[list[str]] = finding.params["extensions"]
    if shown := [one for one in extensions if lexicon and lexicon.is_publishable(one[1])]:
        shown.sort(key=lambda one: one[1] not in everyday_ranks())
        return describe(replace(finding, params={"extensions": shown[:EXAMPLES_TOLD]}), names)
    return _("%(word)s took the last line while a word could still grow.") % {"word": finding.word}
