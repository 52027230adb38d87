"""The errors in what a sheet states outright: its boards, racks, end and score."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise

from games.engine.board import Board, extension_error, length_error, spent
from games.engine.findings import SIDES, Code, Finding, Side
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.scoring import is_possible
from games.engine.sheet import End, Sheet


def in_rows(sheet: Sheet, rules: Rules) -> Iterator[Finding]:
    for side, rows in sheet.boards.items():
        for row in rows:
            yield from filter(None, (length_error(word, row.line, side) for word in row.words))
            yield from filter(
                None, (extension_error(word, base, row.line, side) for base, word in pairwise(row.words))
            )
        if len(rows) > rules.lines:
            params = {"why": "board", "rows": len(rows), "lines": rules.lines}
            yield Finding(Code.TOO_MANY_LINES, rows[rules.lines].line, side, rows[rules.lines].word, params)


def in_supply(sheet: Sheet, boards: Mapping[Side, Board], rules: Rules) -> Iterator[Finding]:
    """Yield an error for each letter used more often than the bag allows, at the row or rack too many."""
    holders: list[tuple[str, int | None, Side, str | None]] = [
        *((row.word, row.line, side, row.word) for side, rows in boards.items() for row in rows),
        *((rack, sheet.line_of("rack", side), side, None) for side, rack in sheet.racks.items()),
    ]
    for letter, used in sorted(Counter("".join(tiles for tiles, *_ in holders)).items()):
        left = supply = rules.bag.get(letter, 0)
        for tiles, line, side, word in holders if used > supply else ():
            if (left := left - tiles.count(letter)) < 0:
                params = {"why": "boards", "letter": letter, "used": used, "supply": supply}
                yield Finding(Code.TILE_SUPPLY, line, side, word, params)
                break


def against_replay(sheet: Sheet, final: Position) -> Iterator[Finding]:
    """Yield an error for each written board or rack that differs from where the moves lead."""
    for hand in final.hands:
        side = hand.side
        if side in sheet.boards:
            written, played = Counter(row.word for row in sheet.boards[side]), Counter(hand.words)
            if written != played:
                words = {
                    "written": list((written - played).elements()),
                    "played": list((played - written).elements()),
                }
                yield Finding(
                    Code.BOARD_MISMATCH, sheet.line_of("board", side), side, params={"why": "board", **words}
                )
        if final.racks_known and side in sheet.racks and not _could_be(hand.rack, sheet.racks[side]):
            params = {"why": "rack", "written": sheet.racks[side], "played": hand.rack}
            yield Finding(Code.BOARD_MISMATCH, sheet.line_of("rack", side), side, params=params)


def _could_be(rack: str, written: str) -> bool:
    return len(rack) == len(written) and not spent(rack, written)


def in_end(sheet: Sheet, boards: Mapping[Side, Board], rules: Rules) -> Finding | None:
    full = sum(len(board) >= rules.lines for board in boards.values())
    if full == len(SIDES):
        return Finding(Code.BOTH_FULL)
    if not full and sheet.end == End.COMPLETE:
        return Finding(Code.NOT_FINISHED, sheet.line_of("end"), params={"lines": rules.lines})
    return None


def in_score(sheet: Sheet, totals: tuple[int, int]) -> Finding | None:
    if sheet.score in (None, totals):
        return None
    params = {"claimed": list(sheet.score or ()), "computed": list(totals)}
    return Finding(Code.SCORE_MISMATCH, sheet.line_of("score"), params=params)


def in_totals_alone(sheet: Sheet, rules: Rules) -> Finding | None:
    """Return an error if no two boards can give the sheet's totals."""
    if not sheet.score or is_possible(sheet.score, rules, complete=sheet.end == End.COMPLETE):
        return None
    why = "unless-stopped" if is_possible(sheet.score, rules, complete=False) else "never"
    return Finding(
        Code.IMPOSSIBLE_SCORE, sheet.line_of("score"), params={"why": why, "claimed": list(sheet.score)}
    )
