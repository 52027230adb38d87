"""How well ratings foretell an archive of games, whose rows are in the order of their events."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from math import exp, log1p
from operator import itemgetter
from pathlib import Path

ArchivedGame = Mapping[str, str]
# By event and player.
RatingsBefore = Mapping[tuple[str, str], float]
SIDES = ("first", "second")


def read_archive(path: Path) -> list[ArchivedGame]:
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def printed_ratings(output: str) -> RatingsBefore:
    return {(row["event"], row["player"]): int(row["before"]) for row in csv.DictReader(output.splitlines())}


def published_ratings(games: Iterable[ArchivedGame], system: str) -> RatingsBefore:
    return {
        (game["event"], game[side]): float(rating)
        for game in games
        for side in SIDES
        if (rating := game[f"{side}_{system}"])
    }


def elo_ratings(games: Iterable[ArchivedGame], k: int) -> RatingsBefore:
    ratings: dict[str, float] = defaultdict(lambda: 1500)
    before: dict[tuple[str, str], float] = {}
    for event, played in _events(games):
        before |= {(event, game[side]): ratings[game[side]] for game in played for side in SIDES}
        for game in played:
            lead = ratings[game["first"]] - ratings[game["second"]]
            change = k * (_result(game) - 1 / (1 + 10 ** (-lead / 400)))
            ratings[game["first"]] += change
            ratings[game["second"]] -= change
    return before


def judged_games(games: Iterable[ArchivedGame]) -> Iterator[ArchivedGame]:
    """Yield the games on which systems are compared: both players were seen before, and have both ratings."""
    seen: set[str] = set()
    for _event, played in _events(games):
        for game in played:
            if all(
                game[side] in seen and game[f"{side}_official"] and game[f"{side}_norwegian"]
                for side in SIDES
            ):
                yield game
        seen.update(game[side] for game in played for side in SIDES)


def log_loss(games: Sequence[ArchivedGame], ratings: RatingsBefore) -> tuple[float, float]:
    """Fit a logistic curve to the ratings' leads.

    Return its mean log loss, and its chance for a lead of 200.
    """
    cases = [(_lead(game, ratings), _result(game)) for game in games]
    slope = 0.0
    for _ in range(8):  # Newton's method.
        chances = [(lead, result, 1 / (1 + exp(-slope * lead))) for lead, result in cases]
        gradient = sum((result - chance) * lead for lead, result, chance in chances)
        slope += gradient / sum(chance * (1 - chance) * lead**2 for lead, _, chance in chances)
    loss = sum(log1p(exp(slope * lead)) - result * slope * lead for lead, result in cases)
    return loss / len(cases), 1 / (1 + exp(-slope * 200))


def _events(games: Iterable[ArchivedGame]) -> Iterator[tuple[str, list[ArchivedGame]]]:
    return ((event, list(played)) for event, played in groupby(games, itemgetter("event")))


def _lead(game: ArchivedGame, ratings: RatingsBefore) -> float:
    return ratings[game["event"], game["first"]] - ratings[game["event"], game["second"]]


def _result(game: ArchivedGame) -> float:
    spread = int(game["first_score"]) - int(game["second_score"])
    return 0.5 if spread == 0 else float(spread > 0)
