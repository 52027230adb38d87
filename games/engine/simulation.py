"""Plays out legal games between simulated players, who overlook a share of their plays."""

from dataclasses import replace
from random import Random

from games.engine import turns
from games.engine.moves import Draw, Move, Pass, Play, Steal, Swap
from games.engine.position import Position
from games.engine.referee import check
from games.engine.rules import LAST_LINE, SWAP_SIZE, Rules
from games.engine.sheet import End, Sheet
from games.engine.solver import Option, legal_plays, legal_steals, options
from games.lexicon import Lexicon

MOST_TURNS = 80
AWKWARD_LETTERS = "WKYXZQJ"


def simulate_game(
    rules: Rules,
    lexicon: Lexicon,
    random: Random,
    skills: tuple[float, float] = (0.75, 0.75),
    vocabulary: Lexicon | None = None,
) -> Sheet:
    """Play a game, and return its sheet with every move and the score.

    `skills` gives each side's chance of seeing a play when it has one. `vocabulary` is the part of the
    dictionary that the players know, by default all of it.
    """
    table = _Table(rules, lexicon, vocabulary or lexicon, random)
    for turn in range(MOST_TURNS):
        if table.play_turn(skills[turn % 2]):
            break
    end = End.COMPLETE if table.position.is_over else End.TIME
    sheet = Sheet(rules=rules, end=end, moves=tuple(table.moves))
    return replace(sheet, score=check(sheet, rules, lexicon).scores)


class _Table:
    def __init__(self, rules: Rules, lexicon: Lexicon, vocabulary: Lexicon, random: Random) -> None:
        self.position = Position.start(rules, racks_known=True)
        self.lexicon, self.vocabulary, self.random = lexicon, vocabulary, random
        self.moves: list[Move] = []

    def play_turn(self, skill: float) -> bool:
        """Play one side's turn, and return whether the game is over."""
        side, rules = self.position.playing.side, self.position.rules
        while steal := self._spot(legal_steals(self.position, self.vocabulary), skill / 4):
            self._make(Steal(side, steal[1], steal[0]))
            if rules.ends_at_once and self.position.is_over:
                return True
        if self.position.is_over:
            return True
        self._open()
        while play := self._spot(self._plays(), skill):
            self._make(Play(side, play[1], play[0]))
            if self.position.is_over:
                return True
            self._draw()
        self._make(Pass(side))
        return False

    def _plays(self) -> list[Option]:
        hand, rules = self.position.playing, self.position.rules
        plays = legal_plays(hand.words, hand.rack, rules, self.vocabulary)
        takes_the_last_line = plays and self.position.free_lines(hand) == 1 and not plays[0][0]
        if takes_the_last_line and LAST_LINE in rules.options:
            # The rule counts the words that the player does not know too.
            return [] if any(options(hand.words, hand.rack, rules, self.lexicon)) else plays
        return plays

    def _spot(self, found: list[Option], chance: float) -> Option | None:
        if not found or self.random.random() > chance:
            return None
        return self.random.choice([option for option in found if option[0]] or found)

    def _open(self) -> None:
        hand, bag = self.position.playing, self.position.bag
        may_swap = not hand.first_turn and min(len(hand.rack), len(bag)) >= SWAP_SIZE
        if may_swap and self.random.random() < 0.2:
            worst = sorted(hand.rack, key=lambda letter: letter not in AWKWARD_LETTERS)[:SWAP_SIZE]
            self._make(Swap(hand.side, "".join(worst), "".join(self.random.sample(bag, SWAP_SIZE))))
        else:
            self._draw()

    def _draw(self) -> None:
        if owed := self.position.owed:
            self._make(Draw(self.position.playing.side, "".join(self.random.sample(self.position.bag, owed))))

    def _make(self, move: Move) -> None:
        self.position = turns.apply(self.position, move)
        self.moves.append(move)
