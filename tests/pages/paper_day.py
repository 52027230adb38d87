"""A tournament kept on paper: every sum is done here again, with none of the product's code."""

from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby

PLAYED, AWARDED = "played", 50
FORFEITS = {"first-forfeit": (0, 1), "second-forfeit": (1, 0), "double-forfeit": (0, 0)}
# What the dictionary makes of the few words that these days use.
CONJUGATED, UNKNOWN, WORTH_100 = {"JOUERA"}, {"BLEUZ", "ZORG"}, {"SITUATION"}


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
class PaperGame:
    """`boards` holds each side's rows, and a row its words. Rulings hold the points they were given."""

    kind: str = PLAYED
    signed: tuple = (0, 0)
    boards: tuple | None = None
    strikes: dict = field(default_factory=dict)
    addition: tuple | None = None
    let_stand: dict = field(default_factory=dict)

    @property
    def text(self):
        rows = (", ".join(" > ".join(row) for row in board) for board in self.boards)
        return "score: {}-{}\nend: time\nboard A: {}\nboard B: {}".format(*self.signed, *rows)

    def sum_of_words(self, rules):
        return tuple(sum(rules.points(row[-1]) for row in board) for board in self.boards)

    def refused_words(self, rules):
        written = ((side, row[-1]) for side, board in enumerate(self.boards) for row in board)
        return [place for place in written if rules.refuses(place[1]) and place not in self.strikes]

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
        score = [signed + added for signed, added in zip(self.signed, self.addition or (0, 0), strict=True)]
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


def standings(names, games, byes, cap):
    """Each name's rank, wins and spread. `games` holds (first, second, PaperGame)."""
    rounds = {name: [(None, 1, AWARDED, None)] * byes.count(name) for name in names}
    for first, second, game in games:
        for name, opponent, gains in zip((first, second), (second, first), game.gains(cap), strict=True):
            rounds[name].append((opponent, *gains))

    def added(column):
        return lambda name, _tied=(): sum(one[column] for one in rounds[name])

    def head_to_head(name, tied):
        if all({one[0] for one in rounds[each]} >= set(tied) - {each} for each in tied):
            return sum(won for opponent, won, *_ in rounds[name] if opponent in tied)
        return 0

    def points_scored(name, _tied):
        scores = [points for *_, points in rounds[name] if points is not None]
        free_wins = sum(won for _, won, _, points in rounds[name] if points is None)
        return Fraction(sum(scores) * (len(scores) + free_wins), len(scores) or 1)

    wins, spread, groups = added(1), added(2), [list(names)]
    for criterion in (wins, spread, head_to_head, points_scored):
        groups = [part for tied in groups for part in _split(tied, criterion)]
    return {name: (rank, wins(name), spread(name)) for name, rank in _ranks(groups).items()}


def final_places(table, seeds, semi_finals, final):
    """Each name's place. A game that nobody won goes to the better seed."""

    def loser(first, second, game):
        a, b = (won for won, *_ in game.gains(AWARDED))
        return max(first, second, key=seeds.index) if a == b else second if a > b else first

    went_out = {loser(*game): 2 for game in semi_finals} | {loser(*final): 1}
    tiers = dict.fromkeys(table, 3) | dict.fromkeys(seeds, 0) | went_out
    return _ranks(_split(list(table), lambda name, _tied: (-tiers[name], -table[name][0])))


def _split(tied, criterion):
    values = {name: criterion(name, tied) for name in tied}
    return [list(part) for _, part in groupby(sorted(tied, key=values.get, reverse=True), values.get)]


def _ranks(groups):
    return {name: 1 + sum(map(len, groups[:at])) for at, group in enumerate(groups) for name in group}
