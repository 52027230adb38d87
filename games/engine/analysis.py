"""A look back over a game whose moves are known."""

from typing import NamedTuple

from games.engine.findings import Side
from games.engine.moves import Steal
from games.engine.replay import replay
from games.engine.rules import Rules
from games.engine.sheet import Sheet
from games.engine.solver import legal_steals
from games.lexicon import Lexicon


class MissedJarnac(NamedTuple):
    """The longest word that `side` could have stolen once `step` moves were made."""

    step: int
    side: Side
    base: str | None
    word: str


def missed_jarnacs(sheet: Sheet, rules: Rules, lexicon: Lexicon) -> list[MissedJarnac]:
    """List the Jarnacs that were missed, each word once. It needs the draws."""
    missed: dict[tuple[Side, str], MissedJarnac] = {}
    for step, (before, move, _) in enumerate(replay(sheet.moves, rules).made):
        if before.racks_known and not isinstance(move, Steal) and (steals := legal_steals(before, lexicon)):
            base, word = max(steals, key=lambda steal: len(steal[1]))
            missed.setdefault((move.side, word), MissedJarnac(step, move.side, base, word))
    return list(missed.values())
