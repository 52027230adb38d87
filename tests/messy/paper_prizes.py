"""Records and prizes worked out on paper, with none of the product's code."""

from typing import NamedTuple

from tests.messy.paper_ranking import tiers

RECORDS = {"best-game": "Best game", "nine-letter-words": "Most 9-letter words", "jarnacs": "Most Jarnacs"}


class PaperPrize(NamedTuple):
    name: str
    kind: str = "place"
    place: int = 1
    category: str = ""

    @property
    def contest(self):
        return self.kind, self.category


PRIZES = [
    PaperPrize("1st place"),
    PaperPrize("2nd place", place=2),
    PaperPrize("3rd place", place=3),
    PaperPrize("1st place · Junior", category="Junior"),
    # The no-show is one of three juniors, so this is seldom given.
    PaperPrize("3rd place · Junior", place=3, category="Junior"),
    *(PaperPrize(name, kind) for kind, name in RECORDS.items()),
    PaperPrize("Best club", "club"),
]


def records(games):
    """For each kind of record, the figure of everyone who has one."""
    found = {kind: {} for kind in RECORDS}
    for game in games:
        for side, name in enumerate(game.sides):
            for kind, figure in game.paper.feats(side).items():
                if figure:
                    so_far = found[kind].get(name, 0)
                    found[kind][name] = max(so_far, figure) if kind == "best-game" else so_far + figure
    return found


def winners(prizes, merits, one_each):
    """Each prize's winners, in alphabetical order. `merits` holds each contest's names, with their worth."""
    given = {}
    for prize in prizes:
        earlier = given if one_each else {}
        served = {
            name for other, names in earlier.items() if other.contest != prize.contest for name in names
        }
        given[prize], passed = [], 0
        for level in tiers(merits[prize.contest]):
            passed += len(level)
            free = sorted(set(level) - served)
            # Those who are level share as many prizes as they are people.
            shared = sum(
                other.contest == prize.contest and bool({*names} & {*level})
                for other, names in earlier.items()
            )
            if passed >= prize.place and len(free) > shared:
                given[prize] = free
                break
    return given
