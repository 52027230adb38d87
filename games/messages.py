"""Findings in words that a player understands, in the reader's language."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from django.utils.translation import gettext_lazy as _

from games.engine import (
    Code,
    Draw,
    Finding,
    Move,
    Pass,
    Play,
    Report,
    Sheet,
    Side,
    Steal,
    Swap,
    Unchecked,
    Verdict,
)
from games.engine.abridging import quoted

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Names = Mapping[Side, str]
LETTERS: Names = {"A": "A", "B": "B"}

SYNTAX = {
    "empty": _("The sheet needs a score, a board or moves."),
    "too-large": _("A sheet may be 64 KiB at most."),
    "too-many-moves": _("A sheet may hold 2,000 moves at most."),
    "not-text": _("This is not a text file. Save the sheet as plain text."),
    "no-file": _("This file cannot be opened (%(text)s)."),
    "part": _("“%(text)s” is not a part of a sheet. Expected: rules, score, end, board A, rack A or moves."),
    "part-twice": _("“%(text)s” is given twice."),
    "score": _("“%(text)s” is not a score. Expected: two totals, such as 312-287."),
    "end": _("“%(text)s” is not an ending. Expected: complete, time or blocked."),
    "move": _("“%(text)s” is not a move. Expected: A or B, then draw, play, swap, jarnac or pass."),
    "letters": _("“%(text)s” should be letters only."),
    "word": _("“%(text)s” is not a word: only letters are expected."),
    "space-in-word": _("“%(text)s” has a space inside. Write one word, or an arrow between two."),
    "missing-word": _("A word is missing beside the arrow in “%(text)s”."),
    "rule": _(
        "“%(text)s” is not a rule. Expected: standard, festival or seven-lines, "
        "then any of no-conjugated, last-line, new-root and bonus-100."
    ),
    "two-presets": _("Choose only one of these rule sets: %(text)s."),
    "bag": _("“%(text)s” cannot be read. Give each letter and its number of tiles, such as A14 B4."),
    "bag-letter-twice": _("The letter %(text)s is in the bag twice."),
    "bag-too-small": _("The bag needs at least 12 tiles."),
    "typed-nothing": _("Type a word, or the letters that were drawn."),
    "typed-too-long": _("“%(text)s” has more than 9 letters, and fits on no line."),
    "typed-swap": _("“%(text)s” is not a swap. Expected: three letters given and three drawn, as XYZ/AEI."),
    "typed-rack": _("A rack is typed with 60 letters at most."),
    "steal-limit": _("The limit on Jarnacs cannot be %(text)s."),
}

# By code, and by `why` where a code has several causes.
SENTENCES: dict[Code, Mapping[str, "StrOrPromise"]] = {
    Code.SYNTAX: SYNTAX,
    Code.WORD_LENGTH: {"": _("A word has 3 to 9 letters, and %(word)s has %(length)s.")},
    Code.NOT_AN_EXTENSION: {
        "letters-lost": _("%(word)s cannot come from %(base)s: it lacks %(letters)s."),
        "nothing-added": _("%(word)s adds no letter to %(base)s."),
    },
    Code.TOO_MANY_LINES: {
        "board": _("%(side)s has %(rows)s rows, and a board has %(lines)s lines."),
        "no-free-line": _("%(word)s needs a free line, and %(owner)s has none."),
    },
    Code.TILE_SUPPLY: {
        "boards": _("The sheet uses the letter %(letter)s %(used)s times, and the bag holds %(supply)s."),
        "word": _("%(word)s has the letter %(letter)s %(used)s times, and the bag holds %(supply)s."),
        "bag": _("No %(letter)s was left: the whole bag holds %(supply)s."),
        "swap": _("A swap needs three tiles in the bag."),
    },
    Code.NOT_ON_BOARD: {"": _("%(base)s is not on the board of %(owner)s.")},
    Code.NOT_IN_RACK: {"": _("This move needs %(letters)s, and the rack of %(owner)s holds %(rack)s.")},
    Code.BAD_DRAW: {
        "missing": _("A draw is missing before this move. Letters owed to %(owner)s: %(owed)s."),
        "size": _("Letters owed to %(side)s: %(owed)s, not %(drawn)s."),
        "not-owed": _("%(side)s draws when no letter is owed."),
        "empty-bag": _("%(side)s draws from an empty bag."),
    },
    Code.BAD_SWAP: {
        "size": _("A swap is three letters for three."),
        "first-turn": _("%(side)s cannot swap on the first turn."),
        "late": _("A swap can only open a turn, in place of the draw."),
    },
    Code.OUT_OF_TURN: {
        "b-starts": _("%(side)s moves first, but the other side starts."),
        "after-pass": _("%(side)s moves again after passing."),
    },
    Code.LATE_JARNAC: {
        "late": _("The Jarnac %(word)s is out of time: it must come straight after the other side’s pass."),
        "limit": _("The Jarnac %(word)s is one too many: the limit after one pass is %(limit)s."),
    },
    Code.AFTER_END: {"": _("This move comes after the end of the game.")},
    Code.BOARD_MISMATCH: {
        "board": _("The board of %(side)s differs from the moves. Written: %(written)s. Played: %(played)s."),
        "rack": _("The rack of %(side)s differs from the moves. Written: %(written)s. Played: %(played)s."),
    },
    Code.BOTH_FULL: {"": _("Both boards are full, but the game ends as soon as one is.")},
    Code.NOT_FINISHED: {
        "": _("Neither board has %(lines)s words. If the game was stopped, say how it ended.")
    },
    Code.SCORE_MISMATCH: {
        "": _("The sheet says %(claimed)s, but the words add up to %(computed)s."),
        "after-rulings": _(
            "After the rulings on moves the totals come to %(claimed)s, but the words add up to %(computed)s."
        ),
    },
    Code.IMPOSSIBLE_SCORE: {
        "never": _("No two boards can give %(claimed)s."),
        "unless-stopped": _("%(claimed)s is only possible in a game that was stopped before its end."),
    },
    Code.UNKNOWN_WORD: {
        "missing": _("%(word)s is not in the word list."),
        "refused": _("%(word)s is among this tournament’s refused words."),
    },
    Code.CONJUGATED: {"": _("%(word)s is a conjugated verb (%(verbs)s).")},
    Code.SAME_ROOT: {"": _("%(word)s keeps the root of %(base)s.")},
    Code.LAST_LINE: {"": _("%(word)s took the last line while a word could still grow: %(extensions)s.")},
    Code.UNKNOWN_GRAMMAR: {"": _("The rules need the grammar of %(about)s, which the word list lacks.")},
}

UNCHECKED = {
    Unchecked.WORDS: _("The words: only the totals were given."),
    Unchecked.OTHER_BOARD: _("The other board: only one was given."),
    Unchecked.MOVES: _("The order of play: the moves were not given."),
    Unchecked.RACKS: _("The racks: the draws were not given."),
    Unchecked.SCORE: _("The addition: no totals were given."),
    Unchecked.AFTER_ERROR: _("The last moves, the end and the score: the replay could not go on."),
    Unchecked.ILLEGAL_MOVES: _("The score without the illegal moves: the sum counts them as played."),
    Unchecked.EARLIER_WORDS: _("The earlier words of the rows that do not list them."),
    Unchecked.LAST_LINE_NO_RACK: _("The last line: the finisher’s leftover letters were not given."),
    Unchecked.LAST_LINE_NO_MOVES: _("The last line: with seven lines it needs the moves and the draws."),
    Unchecked.LAST_LINE_GREW: _("The last line: the last row has an earlier word."),
    Unchecked.EXTRA_WORDS: _(
        "Words that no game has room for: only a board’s first 16 rows, and a row’s last 8 words, "
        "are shown and looked up. The sum counts every row."
    ),
    Unchecked.MORE_ERRORS: _("The other errors: only the first 40 of each kind are listed."),
}

VERDICTS = {
    Verdict.VALID: _("Valid"),
    Verdict.REVIEW: _("For the referee"),
    Verdict.INVALID: _("Cannot be right"),
    Verdict.UNREADABLE: _("Unreadable"),
}

RULE_NAMES = {
    "festival": _("Festival: no conjugated verbs, and the last-line rule"),
    "standard": _("Standard: the rule book’s game"),
    "seven-lines": _("Seven lines: the older game"),
    "no-conjugated": _("Conjugated verbs are refused. Infinitives and participles are allowed."),
    "last-line": _("The last line may be used only when none of your words can grow."),
    "new-root": _("Each extension must change the word’s root."),
    "bonus-100": _("A 9-letter word scores 100, unless it is conjugated, plural or a feminine form."),
}


def describe(finding: Finding, names: Names = LETTERS) -> str:
    params = finding.params
    values = {name: _shown(name, value, names) for name, value in params.items()}
    values |= {"word": finding.word or "", "side": names[finding.side] if finding.side else ""}
    sentence = str(SENTENCES[finding.code][params.get("why", "")] % values)
    if params.get("suggestions"):
        return " ".join([sentence, _("Close to it: %(suggestions)s.") % values])
    return sentence


def without_hints(finding: Finding) -> Finding:
    return replace(finding, params={**finding.params, "suggestions": []})


def describe_in_sheet(finding: Finding, sheet: Sheet, names: Names) -> str:
    """Describe a finding, after the number and the words of its move if it is on one."""
    for number, move in enumerate(sheet.moves, 1):
        if finding.line and move.line == finding.line:
            values = {"number": number, "move": describe_move(move, names).rstrip(".")}
            return _("Move %(number)s, %(move)s: %(problem)s") % {
                **values,
                "problem": describe(finding, names),
            }
    return describe(finding, names)


def describe_at_line(finding: Finding, names: Names = LETTERS) -> str:
    if not finding.line:
        return describe(finding, names)
    return _("Line %(line)s: %(problem)s") % {"line": finding.line, "problem": describe(finding, names)}


def describe_omissions(report: Report) -> list[str]:
    """Say what a report leaves out of an outsize sheet."""
    omitted = [code for code in report.unchecked if code in (Unchecked.EXTRA_WORDS, Unchecked.MORE_ERRORS)]
    return [" ".join([str(_("Part of this sheet is left out.")), str(UNCHECKED[code])]) for code in omitted]


def for_scripts(report: Report) -> dict[str, Any]:
    """Return a report in its documented JSON form, for `recheck --json` and the API."""
    return {
        "verdict": report.verdict,
        "scores": report.scores and dict(zip("AB", report.scores, strict=True)),
        "findings": [
            {"code": one.code, "line": one.line, "side": one.side, "word": one.word, "message": describe(one)}
            for one in report.findings
        ],
        "unchecked": [str(UNCHECKED[code]) for code in report.unchecked],
    }


def _shown(name: str, value: Any, names: Names) -> str:
    if name == "owner":
        return names[value]
    if name in ("claimed", "computed"):
        return "{}–{}".format(*value)
    if name == "extensions":
        return ", ".join(" → ".join(extension) for extension in value)
    if name in ("letters", "rack") or isinstance(value, list):
        return ", ".join(value) or str(_("nothing"))
    return str(value)


def describe_move(move: Move, names: Names) -> str:
    values = {"name": names[move.side]}
    match move:
        case Draw():
            return _("%(name)s draws %(letters)s.") % {**values, "letters": quoted(move.letters)}
        case Swap():
            return _("%(name)s swaps three letters.") % values
        case Pass():
            return _("%(name)s passes.") % values
        case Play():
            return _("%(name)s plays %(word)s.") % {**values, "word": grown(move.base, move.word)}
        case Steal():
            return _("Jarnac! %(name)s steals %(word)s.") % {**values, "word": grown(move.base, move.word)}


def grown(base: str | None, word: str) -> str:
    return " → ".join(quoted([base, word] if base else [word]))


def signed_points(value: int) -> str:
    return f"{value:+d}".replace("-", "−") if value else "0"
