"""How a ruling names the findings that it settles, so that it covers those and no others.

A key holds no line number, so it still fits when the sheet is retyped. A query's key is its code and its
word. An error's adds its side and its particulars and, for an illegal move, the move and how many like it
came before:

    ["late-jarnac", "CARTES", "A", "late", "jarnac TRACE > CARTES", 0]
"""

import hashlib
from collections.abc import Iterable
from typing import Any

from games.engine import SIDES, Code, Finding, Report, Sheet, write_move
from games.engine.abridging import quoted

Key = list[Any]
SIDE, MOVE = 2, 4
# The parameters that tell two errors of one code apart.
PARTICULARS = ("why", "base", "letter", "letters", "used", "rows", "drawn", "written", "played")


def finding_key(finding: Finding, sheet: Sheet) -> Key:
    code, params = finding.code.value, finding.params
    if not finding.is_error:
        return [code, finding.word, *([params["base"]] if finding.code == Code.SAME_ROOT else [])]
    if finding.code == Code.SCORE_MISMATCH:
        # The slip in the addition is the same one after a move is cancelled, though the sums are not.
        a, b = (claimed - due for claimed, due in zip(params["claimed"], params["computed"], strict=True))
        return [code, None, None if a == b else "AB"[a < b], f"{max(a, b)} {min(a, b)}"]
    particulars = " ".join(str(params[name]) for name in PARTICULARS if name in params)
    key: Key = [code, finding.word, finding.side, particulars]
    if move := sheet.move_of(finding):
        key += [quoted(write_move(move).partition(" ")[2]), sheet.repeats_by_line[move.line or 0]]
    return key


def are_keys(given: object, *, of_a_move: bool) -> bool:
    """Whether a value read from a file has the shape of a ruling's list of keys."""
    if not isinstance(given, list) or not all(isinstance(key, list) for key in given):
        return False
    if any(key[SIDE] not in (None, *SIDES) for key in given if len(key) > SIDE + 1):
        return False
    return not of_a_move or (
        bool(given) and all(len(key) > MOVE and isinstance(key[MOVE], str) for key in given)
    )


def marks_of(keys: Iterable[Key]) -> list[str]:
    """Hash each key to a short name, which a form posts back to say which findings its page showed."""
    return [hashlib.sha256(repr(key).encode()).hexdigest()[:8] for key in keys]


def mirrored_key(key: Key) -> Key:
    """The key of the same finding once sides A and B are swapped."""
    if len(key) <= SIDE + 1:
        return key
    return [*key[:SIDE], {"A": "B", "B": "A"}.get(key[SIDE]), *key[SIDE + 1 :]]


def error_keys(stored: Iterable[Key], sheet: Sheet, report: Report) -> list[Key]:
    """Return the keys of a ruling on the score, expanding any that are stored in the short form.

    Databases and files of earlier releases name an error by its code and word alone. Their referee was shown
    only the first illegal move, so a short key covers no later one.
    """
    keys = [key for key in stored if len(key) > SIDE]
    if short := [quoted(key) for key in stored if len(key) == SIDE]:
        first_illegal = next(filter(sheet.move_of, report.findings), None)
        for finding in report.findings:
            was_shown = finding.is_error and (finding is first_illegal or not sheet.move_of(finding))
            is_a_sum = finding.code == Code.SCORE_MISMATCH
            named = sorted(finding.params["computed"]) if is_a_sum else finding.word
            if was_shown and [finding.code.value, named] in short:
                keys.append(finding_key(finding, sheet))
    return keys
