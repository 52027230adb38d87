"""Checks a sheet as far as its contents allow: its totals alone, its boards, or its moves."""

from collections.abc import Iterable, Iterator, Mapping

from games.engine import errors, queries
from games.engine.abridging import abridged, kept_rows
from games.engine.board import Board
from games.engine.findings import SIDES, Code, Finding, Side, Unchecked, Unreadable
from games.engine.notation import read_sheet
from games.engine.replay import Replay, replay
from games.engine.report import Report
from games.engine.rules import NEW_ROOT, NO_CONJUGATED, Rules
from games.engine.scoring import scored, totals
from games.engine.sheet import Sheet
from games.lexicon import Lexicon, french
from games.lexicon.grammar import SHORTEST_WORD

FindingOrGap = Finding | Unchecked


def check_text(data: bytes | str, rules: Rules | None = None, lexicon: Lexicon | None = None) -> Report:
    """Check a sheet's text or file. `rules` override the sheet's own."""
    try:
        sheet = read_sheet(data)
    except Unreadable as error:
        return Report((error.finding,))
    return check(sheet, rules or sheet.rules or Rules(), lexicon or french())


def check(sheet: Sheet, rules: Rules, lexicon: Lexicon) -> Report:
    if sheet.moves:
        return _check_moves(sheet, rules, lexicon)
    if sheet.boards:
        return _check_boards(sheet, rules, lexicon)
    found = [*errors.in_supply(sheet, {}, rules), errors.in_totals_alone(sheet, rules)]
    return Report(tuple(filter(None, found)), (Unchecked.WORDS,))


def _check_boards(sheet: Sheet, rules: Rules, lexicon: Lexicon) -> Report:
    boards = {side: sheet.boards.get(side, ()) for side in SIDES}
    notes: list[FindingOrGap] = [
        *errors.in_rows(sheet, rules),
        *errors.in_supply(sheet, boards, rules),
        *queries.on_boards(kept_rows(boards), rules, lexicon),
        Unchecked.MOVES,
        *queries.last_line_on_boards(boards, sheet.racks, rules, lexicon),
    ]
    if sheet.missing_board:
        notes.append(Unchecked.OTHER_BOARD)
    may_have_grown = any(len(row.words[0]) > SHORTEST_WORD for rows in boards.values() for row in rows)
    if may_have_grown and rules.options & {NO_CONJUGATED, NEW_ROOT}:
        notes.append(Unchecked.EARLIER_WORDS)
    steals = {side: sum(row.stolen for row in rows) for side, rows in boards.items()}
    return _report(sheet, boards, notes, [], steals, rules, lexicon)


def _check_moves(sheet: Sheet, rules: Rules, lexicon: Lexicon) -> Report:
    game = replay(sheet.moves, rules)
    excess = list(errors.in_supply(sheet, sheet.boards, rules))
    at_the_end = [] if game.broke_off else list(_after_the_moves(sheet, game, excess, rules))
    notes: list[FindingOrGap] = [
        *errors.in_rows(sheet, rules),
        *excess,
        *(game.errors[:1] or at_the_end),
        *queries.on_moves(game.made, rules, lexicon),
    ]
    if game.final.racks_known:
        notes += queries.last_line_in_moves(game.made, rules, lexicon)
    else:
        notes += [Unchecked.RACKS, *queries.last_line_on_boards(game.boards, sheet.racks, rules, lexicon)]
    if game.errors:
        notes.append(Unchecked.AFTER_ERROR if game.broke_off else Unchecked.ILLEGAL_MOVES)
    later = [*game.errors[1:], *at_the_end] if game.errors else []
    return _report(sheet, game.boards, notes, later, game.steals, rules, lexicon)


def _after_the_moves(sheet: Sheet, game: Replay, excess: list[Finding], rules: Rules) -> Iterator[Finding]:
    yield from errors.against_replay(sheet, game.final)
    if not game.final.racks_known:
        told = {one.params.get("letter") for one in (*excess, *game.errors) if one.code == Code.TILE_SUPPLY}
        yield from (
            one for one in errors.in_supply(sheet, game.boards, rules) if one.params["letter"] not in told
        )


def _report(
    sheet: Sheet,
    boards: Mapping[Side, Board],
    notes: list[FindingOrGap],
    later_errors: list[Finding],
    steals: Mapping[Side, int],
    rules: Rules,
    lexicon: Lexicon,
) -> Report:
    """List the first errors, then those that may follow from them, the end, the score, and the queries."""
    rows = scored(boards, rules, lexicon)
    unchecked = [note for note in notes if isinstance(note, Unchecked)]
    scores = None if Unchecked.AFTER_ERROR in unchecked else totals(rows)
    found = _by_line(note for note in notes if isinstance(note, Finding))
    found_errors = [*(one for one in found if one.is_error), *later_errors]
    if scores:
        found_errors += filter(None, [errors.in_end(sheet, boards, rules), errors.in_score(sheet, scores)])
    if not sheet.score:
        unchecked.append(Unchecked.SCORE)
    findings = (*found_errors, *(one for one in found if not one.is_error))
    return abridged(Report(findings, tuple(dict.fromkeys(unchecked)), scores, rows, steals))


def _by_line(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: finding.line or 0)
