"""What checking a sheet can find, as codes and parameters. `games/messages.py` puts them in words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal

Side = Literal["A", "B"]
SIDES: tuple[Side, Side] = ("A", "B")


def other(side: Side) -> Side:
    return "B" if side == "A" else "A"


class Verdict(StrEnum):
    VALID = "valid"
    REVIEW = "review"
    INVALID = "invalid"
    UNREADABLE = "unreadable"


class Code(StrEnum):
    SYNTAX = "syntax"

    WORD_LENGTH = "word-length"
    NOT_AN_EXTENSION = "not-an-extension"
    TOO_MANY_LINES = "too-many-lines"
    TILE_SUPPLY = "tile-supply"
    NOT_ON_BOARD = "not-on-board"
    NOT_IN_RACK = "not-in-rack"
    BAD_DRAW = "bad-draw"
    BAD_SWAP = "bad-swap"
    OUT_OF_TURN = "out-of-turn"
    LATE_JARNAC = "late-jarnac"
    AFTER_END = "after-end"
    BOARD_MISMATCH = "board-mismatch"
    BOTH_FULL = "both-full"
    NOT_FINISHED = "not-finished"
    SCORE_MISMATCH = "score-mismatch"
    IMPOSSIBLE_SCORE = "impossible-score"

    UNKNOWN_WORD = "unknown-word"
    CONJUGATED = "conjugated"
    SAME_ROOT = "same-root"
    LAST_LINE = "last-line"
    UNKNOWN_GRAMMAR = "unknown-grammar"


# These findings rest on a dictionary, which may be wrong, so a referee decides.
QUERIES = frozenset(
    {Code.UNKNOWN_WORD, Code.CONJUGATED, Code.SAME_ROOT, Code.LAST_LINE, Code.UNKNOWN_GRAMMAR}
)


class Unchecked(StrEnum):
    """A check that was skipped because the sheet holds too little, or a part cut from an outsize report."""

    WORDS = "words"
    OTHER_BOARD = "other-board"
    MOVES = "moves"
    RACKS = "racks"
    SCORE = "score"
    AFTER_ERROR = "after-error"
    ILLEGAL_MOVES = "illegal-moves"
    EARLIER_WORDS = "earlier-words"
    LAST_LINE_NO_RACK = "last-line-no-rack"
    LAST_LINE_NO_MOVES = "last-line-no-moves"
    LAST_LINE_GREW = "last-line-grew"
    EXTRA_WORDS = "extra-words"
    MORE_ERRORS = "more-errors"


@dataclass(frozen=True)
class Finding:
    """Something held against a sheet: an error, or a query, which rests on the dictionary.

    `line` is a line of the sheet's text. `params` holds only JSON's own types, and its `why` tells apart the
    causes that share a code.
    """

    code: Code
    line: int | None = None
    side: Side | None = None
    word: str | None = None
    params: Mapping[str, Any] = field(default_factory=dict, hash=False)

    @property
    def is_error(self) -> bool:
        return self.code not in QUERIES

    @property
    def is_note(self) -> bool:
        """Whether the finding only says that a word's grammar is unknown, which leaves the word allowed."""
        return self.code == Code.UNKNOWN_GRAMMAR

    def mirrored(self) -> "Finding":
        """The same finding with A and B swapped."""
        params = dict(self.params)
        params |= {name: params[name][::-1] for name in ("claimed", "computed") if name in params}
        params |= {"owner": other(params["owner"])} if "owner" in params else {}
        return replace(self, side=self.side and other(self.side), params=params)

    def to_json(self) -> dict[str, Any]:
        return {**vars(self), "code": self.code.value, "params": dict(self.params)}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Finding":
        return cls(Code(data["code"]), data["line"], data["side"], data["word"], data["params"])


class Unreadable(ValueError):
    """Raised when a text is not in the notation. `finding` says where, and what was expected."""

    QUOTED = 60

    def __init__(self, why: str, text: str = "", line: int | None = None) -> None:
        super().__init__(why, text, line)
        self.why, self.text = why, text
        quote = "".join(c if c.isprintable() else " " for c in text.strip())
        if len(quote) > self.QUOTED:
            quote = quote[: self.QUOTED] + "…"
        self.finding = Finding(Code.SYNTAX, line, params={"why": why, "text": quote})

    def at(self, line: int) -> "Unreadable":
        return Unreadable(self.why, self.text, line)
