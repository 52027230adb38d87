"""Finds a sheet's queries: what the dictionary holds against each word, and the last-line rule."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from games.engine import words
from games.engine.board import UNSEEN, Board, Row, fits_a_line
from games.engine.findings import Code, Finding, Side, Unchecked
from games.engine.moves import Play, WordMove
from games.engine.replay import MadeMove
from games.engine.rules import LAST_LINE, Rules
from games.engine.solver import options
from games.lexicon import Lexicon

NAMED_EXTENSIONS = 5
COUNTED_EXTENSIONS = 500
# Suggestions are the slow part, and a sheet with more queries than this is not about spelling.
QUERIES_WITH_SUGGESTIONS = 100


def on_moves(made: list[MadeMove], rules: Rules, lexicon: Lexicon) -> Iterator[Finding]:
    return _on_words([move for _, move, _ in made if isinstance(move, WordMove)], rules, lexicon)


def on_boards(boards: Mapping[Side, Board], rules: Rules, lexicon: Lexicon) -> Iterator[Finding]:
    moves = [
        WordMove(side, word, base, line=row.line)
        for side, rows in boards.items()
        for row in rows
        for base, word in zip((None, *row.words), row.words, strict=False)
    ]
    return _on_words(moves, rules, lexicon)


def _on_words(moves: list[WordMove], rules: Rules, lexicon: Lexicon) -> Iterator[Finding]:
    found = ((move, query) for move in moves for query in words.queries(move.word, move.base, rules, lexicon))
    for number, (move, query) in enumerate(found):
        params = dict(query.params)
        if query.code == Code.UNKNOWN_WORD and number < QUERIES_WITH_SUGGESTIONS:
            params["suggestions"] = words.suggestions(move.word, move.base, rules, lexicon)
        yield replace(query, line=move.line, side=move.side, params=params)


def last_line_in_moves(made: list[MadeMove], rules: Rules, lexicon: Lexicon) -> Iterator[Finding]:
    if LAST_LINE not in rules.options:
        return
    for before, move, after in made:
        if isinstance(move, Play) and not move.base and before.free_lines(before.playing) == 1:
            rack = before.playing.rack.replace(UNSEEN, "")
            yield from _last_line(move.side, after.playing.board, rack, rules, lexicon)


def last_line_on_boards(
    boards: Mapping[Side, Board], racks: Mapping[Side, str], rules: Rules, lexicon: Lexicon
) -> Iterator[Finding | Unchecked]:
    """Check the last-line rule, taking the finisher's rack to be its leftovers plus the last word."""
    if LAST_LINE not in rules.options:
        return
    if not rules.ends_at_once:
        yield Unchecked.LAST_LINE_NO_MOVES
        return
    for side, board in boards.items():
        if len(board) != rules.lines or board[-1].stolen:
            continue
        if len(board[-1].words) > 1:
            yield Unchecked.LAST_LINE_GREW
        elif side not in racks:
            yield Unchecked.LAST_LINE_NO_RACK
        else:
            yield from _last_line(side, board, racks[side] + board[-1].word, rules, lexicon)


def _last_line(
    side: Side, board: tuple[Row, ...], rack: str, rules: Rules, lexicon: Lexicon
) -> Iterator[Finding]:
    *above, last = board
    found = options((row.word for row in above if fits_a_line(row.word)), rack, rules, lexicon)
    if extensions := [list(option) for option in islice(found, NAMED_EXTENSIONS)]:
        params = {"extensions": extensions, "more": sum(1 for _ in islice(found, COUNTED_EXTENSIONS))}
        yield Finding(Code.LAST_LINE, last.line, side, last.word, params)
