"""A game kept on paper: every sum is done here again, with none of the product's code."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

PLAYED, AWARDED = "played", 50
FORFEITS = {"first-forfeit": (0, 1), "second-forfeit": (1, 0), "double-forfeit": (0, 0)}
# What the dictionary makes of the few words that these days use.
CONJUGATED, UNKNOWN, WORTH_100 = {"JOUERA", "PARLERA"}, {"BLEUZ", "ZORG", "ZORGANITE"}, {"SITUATION"}
# The one Jarnac that is ever called.
MISSED, STOLEN = "TRACE", "CARTES"


@dataclass
class Rules:
    preset: str = "festival"
    has_bonus: bool = False
    policy: str = "previous-word"
    accepted: set = field(default_factory=set)
    listed: set = field(default_factory=set)

    def points(self, word):
        return 100 if self.has_bonus and word in WORTH_100 else len(word) ** 2

    def refuses(self, word):
        is_verb = word in CONJUGATED and self.preset == "festival"
        return word not in self.accepted and (is_verb or word in UNKNOWN - self.listed)


@dataclass
class Jarnac:
    """A late one is illegal. `ruling` is the referee's, and until there is one the move counts."""

    thief: int
    is_late: bool
    ruling: str = ""

    @property
    def counts(self):
        return self.ruling != "cancel-move"

    @property
    def points(self):
        """What the ruling adds to each side."""
        thief, victim = (0, 0) if self.counts else (-(len(STOLEN) ** 2), len(MISSED) ** 2)
        return (victim, thief) if self.thief else (thief, victim)


@dataclass
class PaperGame:
    """`boards` holds each side's rows, and a row its words. Rulings hold the points they were given.

    A game with a `jarnac` is written as moves, and its boards leave the stolen row out.
    """

    kind: str = PLAYED
    signed: tuple = (0, 0)
    boards: tuple | None = None
    jarnac: Jarnac | None = None
    strikes: dict = field(default_factory=dict)
    accepted: set = field(default_factory=set)
    addition: tuple | None = None
    keeps_signed: bool = False
    let_stand: dict = field(default_factory=dict)

    @property
    def text(self):
        heading = "score: {}-{}\nend: time\n".format(*self.signed)
        if self.jarnac:
            return heading + "\n".join(self._moves())
        rows = (", ".join(" > ".join(row) for row in board) for board in self.boards)
        return heading + "board A: {}\nboard B: {}".format(*rows)

    def _moves(self):
        """Each side has two turns, and keeps its last row for the second, in which the Jarnac is called."""

        def laying(rows):
            return [f"play {' > '.join(row[: at + 1][-2:])}" for row in rows for at in range(len(row))]

        turns = [laying(board[:-1]) for board in self.boards] + [laying(board[-1:]) for board in self.boards]
        turns[1 - self.jarnac.thief].append(f"play {MISSED}")
        turns[2 + self.jarnac.thief].insert(self.jarnac.is_late, f"jarnac {MISSED} > {STOLEN}")
        return [f"{'AB'[at % 2]} {move}" for at, turn in enumerate(turns) for move in (*turn, "pass")]

    def last_words(self, side):
        """A side's board as the table left it."""
        stolen = [STOLEN] if self.jarnac and self.jarnac.thief == side else []
        return [row[-1] for row in self.boards[side]] + stolen

    def sum_of_words(self, rules):
        return tuple(sum(map(rules.points, self.last_words(side))) for side in (0, 1))

    def refused_words(self, rules):
        written = ((side, row[-1]) for side, board in enumerate(self.boards or ()) for row in board)
        ruled_on = {*self.strikes, *self.accepted}
        return [place for place in written if rules.refuses(place[1]) and place not in ruled_on]

    @property
    def has_a_move_to_rule_on(self):
        return bool(self.jarnac and self.jarnac.is_late and not self.jarnac.ruling)

    def awaits_referee(self, rules):
        return bool(self.out_of_date(rules) or self.refused_words(rules) or self.has_a_move_to_rule_on)

    def keep_signed(self):
        self.keeps_signed, self.addition = True, None
        self.let_stand.pop("addition", None)
        if self.has_a_move_to_rule_on:
            self.jarnac.ruling = "keep-signed"

    def with_totals(self, totals):
        """The game with other signed totals. A sum that the referee took still stands."""
        addition = self.addition and tuple(
            added + old - new for added, old, new in zip(self.addition, self.signed, totals, strict=True)
        )
        return replace(self, kind=PLAYED, signed=totals, addition=addition)

    def feats(self, side):
        """What a side brings to each record."""
        words = self.last_words(side) if self.boards else []
        return {
            "best-game": self.score[side] if self.kind == PLAYED else 0,
            "nine-letter-words": sum(len(word) == 9 and (side, word) not in self.strikes for word in words),
            "jarnacs": int(STOLEN in words and self.jarnac.counts),
        }

    def worth_of_strikes(self, rules, places):
        worth = {}
        for side, word in places:
            for *earlier, last in self.boards[side]:
                if last == word and rules.refuses(word):
                    previous = rules.points(earlier[-1]) if earlier else 0
                    left = {"previous-word": previous, "nothing": 0, "signed-score": rules.points(word)}
                    worth[side, word] = left[rules.policy] - rules.points(word)
        return worth

    def worth_of_addition(self, rules):
        return tuple(
            words - signed for words, signed in zip(self.sum_of_words(rules), self.signed, strict=True)
        )

    def rulings_if_made_now(self, rules):
        return self.worth_of_strikes(rules, self.strikes), self.addition and self.worth_of_addition(rules)

    def out_of_date(self, rules):
        """The rulings that the referee has yet to review, each with its worth of today."""
        strikes, addition = self.rulings_if_made_now(rules)
        now = {place: strikes.get(place) for place in self.strikes} | {"addition": addition}
        given = self.strikes | {"addition": self.addition}
        return {
            ruling: worth
            for ruling, worth in now.items()
            if worth not in (given[ruling], self.let_stand.get(ruling, given[ruling]))
        }

    def review(self, rules, keep):
        for ruling, worth in self.out_of_date(rules).items():
            self.let_stand.pop(ruling, None)
            if keep:
                self.let_stand[ruling] = worth
            elif ruling == "addition":
                self.addition = worth
            elif worth is None:
                del self.strikes[ruling]
            else:
                self.strikes[ruling] = worth

    @property
    def score(self):
        parts = self.signed, self.addition or (0, 0), self.jarnac.points if self.jarnac else (0, 0)
        score = [sum(own) for own in zip(*parts, strict=True)]
        for (side, _word), points in self.strikes.items():
            score[side] += points
        return tuple(max(total, 0) for total in score)

    def gains(self, cap):
        """Each side's wins, spread, and points if the game was played."""
        if self.kind != PLAYED:
            return [(won, AWARDED if won else -AWARDED, None) for won in FORFEITS[self.kind]]
        a, b = self.score
        won, spread = Fraction(1, 2) if a == b else int(a > b), max(-cap, min(cap, a - b))
        return [(won, spread, a), (1 - won, -spread, b)]
