"""A volunteer who watches a simulated game, and types it into the engine."""

from collections import Counter

from games.engine import Draw, Pass, Steal, Swap
from games.engine.entries import read_entry
from games.engine.following import follow
from games.engine.meanings import meanings_of


def typed_for(move):
    match move:
        case Draw():
            return move.letters
        case Swap():
            return f"{move.given}/{move.received}"
        case Pass():
            return "-"
    return move.word


def type_game(sheet, lexicon, types_a_draw, types_passes):
    """Return the followed game, and how many words were taken, asked about, or put right afterwards."""
    game, tally = follow([], sheet.rules), Counter()
    for move in sheet.moves:
        is_word = not isinstance(move, Draw | Swap | Pass)
        if not (is_word or (types_passes if isinstance(move, Pass) else types_a_draw())):
            continue
        mark = "!" if isinstance(move, Steal) and not types_passes else ""
        meanings = meanings_of(game, read_entry(mark + typed_for(move)), lexicon)
        true = [one for one in meanings.all if one.step.move == move]
        meant = min(true, key=lambda one: (one.breaks_a_rule, one.step.passes))
        outcome = "asked" if not meanings.sure else "taken" if meanings.sure == meant.step else "put right"
        tally[outcome if is_word else f"other {outcome}"] += 1
        tally["flagged"] += is_word and bool(meant.faults)
        game = game.after(meant.step)
    return game, tally
