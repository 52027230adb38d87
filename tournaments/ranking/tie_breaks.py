"""Each criterion gives a value to each of some tied entrants; the higher value ranks first."""

from collections.abc import Callable, Mapping, Sequence

from .outcomes import Scoring
from .tally import Tally

Tallies = Mapping[int, Tally]
Criterion = Callable[[Sequence[Tally], Tallies], Sequence[float]]


def merit(tied: Sequence[Tally], everyone: Tallies) -> list[float]:
    return [tally.merit for tally in tied]


def took_part(tied: Sequence[Tally], everyone: Tallies) -> list[float]:
    """Someone with no game and no win comes last, though their spread may beat that of someone who lost."""
    return [tally.took_part for tally in tied]


def enough_games(tied: Sequence[Tally], everyone: Tallies) -> list[float]:
    """Those with the minimum of games, then those with fewer."""
    return [tally.games >= tally.scoring.minimum_games for tally in tied]


def win_rate(tied: Sequence[Tally], everyone: Tallies) -> list[float]:
    return [tally.win_rate for tally in tied]


def spread(tied: Sequence[Tally], everyone: Tallies) -> list[float]:
    return [tally.spread for tally in tied]


def head_to_head(tied: Sequence[Tally], everyone: Tallies) -> list[float]:
    """The games and forfeits between the tied entrants, which decide nothing unless all have met."""
    rivals = {tally.entrant for tally in tied}
    values = []
    for tally in tied:
        games = [(opponent, taken) for opponent, taken in tally.meetings if opponent in rivals]
        if len({opponent for opponent, _ in games}) < len(rivals) - 1:
            return [0] * len(tied)
        values.append(sum(taken for _, taken in games))
    return values


def points_scored(tied: Sequence[Tally], everyone: Tallies) -> list[float]:
    """The scores added up, with a bye or a forfeit win counted as its owner's average game."""
    values = []
    for tally in tied:
        played = len(tally.opponents_played)
        values.append(tally.points_scored * (played + tally.unplayed_wins) / played if played else 0)
    return values


def buchholz(tied: Sequence[Tally], everyone: Tallies) -> list[float]:
    """The sum of the opponents' own totals, once for each game played."""
    return [
        sum(everyone[opponent].merit for opponent in tally.opponents_played if opponent in everyone)
        for tally in tied
    ]


TIE_BREAKS: Mapping[str, Criterion] = {
    "head-to-head": head_to_head,
    "points-scored": points_scored,
    "buchholz": buchholz,
}


def criteria(scoring: Scoring) -> list[tuple[str, Criterion]]:
    """Everything that orders the standings, most important first, each with its code."""
    merit_code = "match-points" if scoring.match_points else "wins"
    return [
        ("took-part", took_part),
        *([("enough-games", enough_games)] if scoring.minimum_games else []),
        ("win-rate", win_rate) if scoring.by_win_rate else (merit_code, merit),
        ("spread", spread),
        *((code, TIE_BREAKS[code]) for code in scoring.tie_breaks),
    ]
