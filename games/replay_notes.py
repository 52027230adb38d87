"""What a page says of a game's illegal moves: under its boards, and beside each step of its replay."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.engine import Code, Move, Side
from games.engine.moves import WordMove
from games.messages import grown
from games.refereeing import Case

NOTES_SHOWN = 8


def board_notes(case: Case, side: Side, *, with_open_errors: bool) -> list[str]:
    """Say where one side's board is not simply what the moves give.

    An illegal move that the referee has not ruled on is named only `with_open_errors`, as at the desk.
    """
    unspoken = set() if with_open_errors else {one.move.line for one in case.illegal_moves}
    notes = list(dict.fromkeys(_on_words(case, side, unspoken)))
    notes[NOTES_SHOWN:] = ["…"] if notes[NOTES_SHOWN:] else []
    mismatches = (one for one in case.report.findings if one.code == Code.BOARD_MISMATCH)
    if any(one.side == side and one.params["why"] == "board" for one in mismatches):
        notes.append(_("This board follows the moves. The one that is written on the sheet differs."))
    if case.sheet.moves and case.report.scores is None:
        notes.append(_("The moves could not be replayed to the end, so this board is incomplete."))
    return notes


def step_note(case: Case, move: Move) -> str:
    if move.line in case.ruled_moves.cancelled:
        return _("The referee cancelled this move.")
    if move.line in case.report.left_out:
        return _("This move falls with the cancelled one that it builds on.")
    is_illegal = any(case.sheet.move_of(one) is move for one in case.report.findings)
    is_open = any(one.move is move for one in case.illegal_moves)
    return (
        _("This move is against the rules, and the referee let it stand.")
        if is_illegal and not is_open
        else ""
    )


def falling_words(before: Case, after: Case) -> list[str]:
    """The later words that a cancellation takes with it."""
    fallen = set(after.report.left_out) - {*before.report.left_out, *after.ruled_moves.cancelled}
    moves = (after.sheet.moves_by_line[line] for line in sorted(fallen))
    return [grown(None, move.word) for move in moves if isinstance(move, WordMove)]


def _on_words(case: Case, side: Side, unspoken: set[int | None]) -> Iterator[str]:
    illegal = {one.line for one in case.report.findings if case.sheet.move_of(one)} - unspoken
    no_base = {one.line for one in case.report.findings if one.code == Code.NOT_ON_BOARD}
    for line in sorted(filter(None, {*illegal, *case.report.left_out})):
        move = case.sheet.moves_by_line[line]
        if move.side != side or not isinstance(move, WordMove):
            continue
        values = {"move": grown(move.base, move.word)}
        if line in case.ruled_moves.cancelled:
            yield _("%(move)s was cancelled by the referee.") % values
        elif line in case.report.left_out:
            yield _("%(move)s falls with the cancelled move that it builds on.") % values
        elif line in no_base:
            yield _("%(move)s grows a word that was not there, so it is drawn on a line of its own.") % values
        else:
            yield _("%(move)s is against the rules, and is counted as it was played.") % values
