"""The season as the club's secretary would add it up on paper, with none of the product's code."""

from collections import Counter

from tests.browser.desk import recount

# No two ways of winning and losing by these give the same spread, so an event has no tie.
MARGINS = 81, 27, 9, 3, 1, 243


def by_wins_then_spread(totals):
    assert len({*totals.values()}) == len(totals), totals
    return sorted(totals, key=totals.get, reverse=True)


class Scores:
    """The games of one event: two names and two scores each."""

    def __init__(self):
        self.games = []

    def play(self, first, second):
        """Whoever starts wins. Return the two scores."""
        scores = 200 + MARGINS[len(self.games)], 200
        self.games.append((first, second, *scores))
        return scores

    def turn_round(self, index):
        first, second, high, low = self.games[index]
        self.games[index] = first, second, low, high

    def places(self):
        return by_wins_then_spread(recount(self.games))


class Ledger:
    """`events` holds each event's names, in their final order."""

    def __init__(self):
        self.events, self.best = {}, None

    def rename(self, old, new):
        for places in self.events.values():
            places[:] = [new if name == old else name for name in places]

    def results(self, name):
        return {
            event: len(places) - places.index(name) for event, places in self.events.items() if name in places
        }

    def points(self):
        names = {name for places in self.events.values() for name in places}
        return Counter(
            {name: sum(sorted(self.results(name).values(), reverse=True)[: self.best]) for name in names}
        )

    def table(self):
        """By name: the rank, the points and the number of events."""
        points = self.points()
        return {
            name: (1 + sum(other > own for other in points.values()), own, len(self.results(name)))
            for name, own in points.items()
        }
