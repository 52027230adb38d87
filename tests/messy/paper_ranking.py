"""Ranks worked out on paper, with none of the product's code. A list of games holds `Meeting`s."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from tests.messy.paper_games import AWARDED, PLAYED, PaperGame

COUNTED_FOR_A_CLUB = 3


class Meeting(NamedTuple):
    """A table. It has no `paper` until its result is in."""

    id: int
    round: int
    name: str
    first: str
    second: str
    paper: PaperGame | None

    @property
    def sides(self):
        return self.first, self.second

    @property
    def score(self):
        return self.paper.score if self.paper and self.paper.kind == PLAYED else None


def who_played(games, byes):
    """Those with a game, or with a win that they were given."""
    return set(byes) | {
        name
        for game in games
        for name, (won, _spread, points) in zip(game.sides, game.paper.gains(AWARDED), strict=True)
        if won or points is not None
    }


def standings(names, games, byes, cap, is_free_play):
    """Each name's rank, wins and spread."""
    rounds = {name: [(None, 1, AWARDED, None)] * byes.count(name) for name in names}
    for game in games:
        for name, opponent, gains in zip(game.sides, game.sides[::-1], game.paper.gains(cap), strict=True):
            rounds[name].append((opponent, *gains))

    def added(column):
        return lambda name, _tied=(): sum(one[column] for one in rounds[name])

    def has_played(name, _tied):
        # In free play, those with no game at all come even after those who only forfeited.
        return name in who_played(games, byes), is_free_play and bool(rounds[name])

    def head_to_head(name, tied):
        if all({one[0] for one in rounds[each]} >= set(tied) - {each} for each in tied):
            return sum(won for opponent, won, *_ in rounds[name] if opponent in tied)
        return 0

    def points_scored(name, _tied):
        scores = [points for *_, points in rounds[name] if points is not None]
        free_wins = sum(won for _, won, _, points in rounds[name] if points is None)
        return Fraction(sum(scores) * (len(scores) + free_wins), len(scores) or 1)

    wins, spread, groups = added(1), added(2), [list(names)]
    for criterion in (has_played, wins, spread, head_to_head, points_scored):
        groups = [part for tied in groups for part in tiers({name: criterion(name, tied) for name in tied})]
    return {name: (rank, wins(name), spread(name)) for name, rank in _numbered(groups).items()}


def winner_and_loser(game, seeds):
    """A game of the finals that nobody won goes to the better seed."""
    a, b = (won for won, *_ in game.paper.gains(AWARDED))
    return sorted(game.sides, key=seeds.index) if a == b else game.sides[:: 1 if a > b else -1]


def places(table, seeds, finals):
    """Each name's place, as far as the finals have gone."""
    reached = dict.fromkeys(table, 0) | dict.fromkeys(seeds, 4)
    for game in finals:
        winner, loser = winner_and_loser(game, seeds)
        if game.name == "Game for third place":
            reached[winner] = 2
        else:
            reached[loser] = {"Semi-final": 1, "Final": 3}[game.name]
    return ranks({name: (reached[name], -rank) for name, (rank, *_) in table.items()})


def clubs(table, club_of):
    """Each club's rank, wins and spread. `club_of` holds only those who have played."""
    counted = {
        club: [table[name] for name in table if club_of.get(name) == club] for club in club_of.values()
    }
    totals = {
        club: tuple(sum(line[column] for line in lines[:COUNTED_FOR_A_CLUB]) for column in (1, 2))
        for club, lines in counted.items()
    }
    return {club: (rank, *totals[club]) for club, rank in ranks(totals).items()}


def season_points(places):
    """One for playing, one for each entrant behind, and a half for each tie."""
    others = {name: [place for other, place in places.items() if other != name] for name in places}
    return {
        name: 1 + sum(place > own for place in others[name]) + others[name].count(own) / 2
        for name, own in places.items()
    }


def tiers(values):
    """The names in groups of those who are level, the highest value first."""
    return [list(part) for _, part in groupby(sorted(values, key=values.get, reverse=True), values.get)]


def ranks(values):
    return _numbered(tiers(values))


def _numbered(groups):
    return {name: 1 + sum(map(len, groups[:at])) for at, group in enumerate(groups) for name in group}
