"""A live game's steps in words, for the volunteer."""

from django.utils.translation import gettext as _

from games.engine import Play, Steal, Swap
from games.engine.findings import other
from games.engine.following import FollowedGame
from games.engine.meanings import StepMeaning
from games.engine.position import Phase
from games.engine.steps import SeenRack, Step
from games.messages import Names, describe, describe_move


def describe_step(step: Step, names: Names) -> str:
    """Describe a step, naming the line and its owner, so that an entry's meanings read differently."""
    move = step.move
    values = {"name": names[move.side], "other": names[other(move.side)]}
    match move:
        case SeenRack():
            return _("The rack of %(name)s holds %(letters)s.") % {**values, "letters": move.letters or "–"}
        case Play(base=None):
            return _("%(name)s plays %(word)s on a new line.") % {**values, "word": move.word}
        case Steal(base=None):
            sentence = _("Jarnac! %(name)s makes %(word)s from the rack of %(other)s.")
            return sentence % {**values, "word": move.word}
        case Swap() if move.given:
            letters = {"given": move.given, "received": move.received}
            return _("%(name)s swaps %(given)s for %(received)s.") % (values | letters)
    return describe_move(move, names)


def objections_to(meaning: StepMeaning, names: Names) -> list[str]:
    missing = [_("A draw would be missing before it.")] if meaning.is_far_fetched else []
    return [*(describe(fault, names) for fault in meaning.faults), *missing]


def what_comes_next(game: FollowedGame, names: Names, *, is_ended: bool = False) -> str:
    values = {"name": names[game.side]}
    if is_ended:
        return _("The game is over. Type here only to correct its moves.")
    if game.position.is_over:
        return _("A board is full: the game is over.")
    if game.position.playing.first_turn and game.position.phase is Phase.OPENING and game.owed:
        return _("%(name)s: the six letters drawn, or a word") % values
    if game.position.follows_a_pass:
        return _("%(name)s: a Jarnac, the letter drawn, or a word") % values
    if game.owed:
        return _("%(name)s: the letter drawn, or a word") % values
    return _("%(name)s: a word, or a pass") % values
