"""Reading a whole sheet as people type it, and writing it back."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from games.engine import fields
from games.engine.board import Row
from games.engine.findings import SIDES, Side, Unreadable
from games.engine.moves import Draw, Move, Pass, Swap
from games.engine.rules import parse_rules
from games.engine.sheet import End, Sheet
from games.files.problems import RejectedFile
from games.files.text import decode_text
from games.lexicon.text import LINE_END, as_tiles, normalised

MAX_BYTES = 64 * 1024
MAX_MOVES = 2000
IN_FRENCH = {
    "board": "tapis",
    "rack": "reste",
    "moves": "coups",
    "draw": "tire",
    "play": "pose",
    "swap": "change",
    "pass": "passe",
}

SheetPart = tuple[str, Side | None]


def decode(data: bytes) -> str:
    """Decode a sheet's file into text. Raises `Unreadable` if it is too large or is not text."""
    if len(data) > MAX_BYTES:
        raise Unreadable("too-large")
    try:
        return decode_text(data)
    except RejectedFile:
        raise Unreadable("not-text") from None


def read_sheet(data: bytes | str) -> Sheet:
    if isinstance(data, str) and len(data.encode(errors="replace")) > MAX_BYTES:
        raise Unreadable("too-large")
    return read_written_sheet(data if isinstance(data, str) else decode(data))


def read_written_sheet(text: str) -> Sheet:
    """Read a sheet's text with no limit on size, as `write_sheet` may write more than was typed."""
    reader = _Reader()
    for number, line in enumerate(LINE_END.split(text), 1):
        try:
            reader.read(line.partition("#")[0], number)
        except Unreadable as error:
            raise error.at(number) from None
    return reader.finish()


def _part_named(heading: str) -> SheetPart:
    name = "".join(as_tiles(heading).split())
    if (part := fields.keyword(name)) in ("rules", "score", "end", "moves"):
        return part, None
    if name.endswith(SIDES) and (part := fields.keyword(name[:-1])) in ("", "board", "rack"):
        return part or "name", fields.as_side(name[-1])
    raise Unreadable("part", heading)


class _Reader:
    """Gathers a sheet line by line. A board or the moves run on until the next heading."""

    def __init__(self) -> None:
        self.sheet = Sheet()
        self.part: SheetPart = ("", None)
        self.part_lines: dict[SheetPart, int] = {}
        self.boards: dict[Side, list[Row]] = {}
        self.moves: list[Move] = []

    def read(self, text: str, line: int) -> None:
        heading, colon, value = text.partition(":")
        if colon:
            self.part = _part_named(heading)
            if self.part in self.part_lines:
                raise Unreadable("part-twice", heading)
            self.part_lines[self.part] = line
            self._read_value(value, line)
        elif as_tiles(text).strip():
            if self.part[0] not in ("board", "moves"):
                if not fields.looks_like_a_move(text):
                    raise Unreadable("part", text)
                self.part = "moves", None
            self._read_value(text, line)

    def _read_value(self, text: str, line: int) -> None:
        sheet = self.sheet
        match self.part:
            case "moves", _:
                self._add_move(fields.read_move(text, line))
            case "board", ("A" | "B") as side:
                rows = filter(None, map(fields.read_row, re.split("[,;]", text)))
                self.boards.setdefault(side, []).extend(Row(row.words, row.stolen, line) for row in rows)
            case "rack", ("A" | "B") as side if text.strip():
                self.sheet = replace(sheet, racks={**sheet.racks, side: fields.read_letters(text)})
            case "name", ("A" | "B") as side if text.strip():
                self.sheet = replace(sheet, names={**sheet.names, side: _tidy(text)})
            case "rules", _ if text.strip():
                self.sheet = replace(sheet, rules=parse_rules(text))
            case "score", _:
                self.sheet = replace(sheet, score=fields.read_score(text))
            case "end", _:
                self.sheet = replace(sheet, end=fields.read_end(text))

    def _add_move(self, move: Move | None) -> None:
        if move:
            self.moves.append(move)
        if len(self.moves) > MAX_MOVES:
            raise Unreadable("too-many-moves")

    def finish(self) -> Sheet:
        if not (self.sheet.score or self.boards or self.moves):
            raise Unreadable("empty")
        boards = {side: tuple(rows) for side, rows in self.boards.items()}
        return replace(self.sheet, boards=boards, moves=tuple(self.moves), part_lines=self.part_lines)


def _tidy(name: str) -> str:
    return normalised("NFC", " ".join(name.split()))


def write_sheet(sheet: Sheet, keywords: Mapping[str, str] | None = None) -> str:
    """Write a sheet in the notation. `keywords`, such as `IN_FRENCH`, translates its boards and moves."""
    return "".join(f"{line}\n" for line in _lines(sheet, keywords or {}))


def _lines(sheet: Sheet, keywords: Mapping[str, str]) -> Iterator[str]:
    if sheet.rules:
        yield f"rules: {sheet.rules}"
    for side, name in sorted(sheet.names.items()):
        yield f"{side}: {_tidy(name).replace('#', '＃')}"  # A plain # would start a comment.
    if sheet.score:
        yield f"score: {sheet.score[0]}-{sheet.score[1]}"
    if sheet.end != End.COMPLETE:
        yield f"end: {sheet.end}"
    for side in SIDES:
        if side in sheet.boards:
            yield f"{keywords.get('board', 'board')} {side}:"
            yield from map(write_row, sheet.boards[side])
        if side in sheet.racks:
            yield f"{keywords.get('rack', 'rack')} {side}: {sheet.racks[side] or '-'}"
    if sheet.moves:
        yield f"{keywords.get('moves', 'moves')}:"
        yield from (write_move(move, keywords.get(move.kind)) for move in sheet.moves)


def write_row(row: Row) -> str:
    return " > ".join(row.words) + (" *" if row.stolen else "")


def write_move(move: Move, keyword: str | None = None) -> str:
    match move:
        case Pass():
            steps = []
        case Draw():
            steps = [move.letters or "-"]
        case Swap():
            steps = [move.given or "-", move.received or "-"]
        case _:
            steps = [move.base, move.word] if move.base else [move.word]
    return f"{move.side} {keyword or move.kind} {' > '.join(steps)}".rstrip()
