"""Every legal play of a position."""

from collections.abc import Iterable, Iterator

from games.engine.position import Position
from games.engine.rules import LAST_LINE, Rules
from games.engine.words import is_barred
from games.lexicon import Lexicon

# The word that is extended, or None for a new line, and the word that is made.
Option = tuple[str | None, str]


def options(bases: Iterable[str | None], rack: str, rules: Rules, lexicon: Lexicon) -> Iterator[Option]:
    for base in dict.fromkeys(bases):
        for word in lexicon.made_from(base or "", rack):
            if not is_barred(word, base, rules, lexicon):
                yield base, word


def legal_plays(words: Iterable[str], rack: str, rules: Rules, lexicon: Lexicon) -> list[Option]:
    """List the plays open to a side with these words on its board and this rack, as (base or None, word)."""
    board = list(words)
    plays = list(options(board, rack, rules, lexicon))
    free_lines = rules.lines - len(board)
    if free_lines > 1 or (free_lines == 1 and not (plays and LAST_LINE in rules.options)):
        plays.extend(options([None], rack, rules, lexicon))
    return plays


def legal_steals(position: Position, lexicon: Lexicon) -> list[Option]:
    return list(options(lines_to_steal(position), position.waiting.rack, position.rules, lexicon))


def lines_to_steal(position: Position) -> list[str | None]:
    """List where a Jarnac could be made: the passer's words, then None if the passer has a free line.

    The list is empty when no Jarnac may be called.
    """
    if not position.follows_a_pass or position.steals_used_up or not position.free_lines(position.playing):
        return []
    passer = position.waiting
    return [*passer.words, None] if position.free_lines(passer) else [*passer.words]
