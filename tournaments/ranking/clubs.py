"""Standings by club."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .outcomes import Scoring
from .places import shared_ranks
from .table import Standing


class ClubStanding(NamedTuple):
    """A club's totals over `entrants`, the members who count for it."""

    club: str
    rank: int
    entrants: tuple[int, ...]
    wins: float
    match_points: int
    spread: int


def club_standings(
    rows: Sequence[Standing], clubs: Mapping[int, str], scoring: Scoring, best: int = 3
) -> list[ClubStanding]:
    """Rank clubs by the totals of their `best` highest entrants, so that size alone wins nothing.

    Only those who took part count, and a club with none comes last.
    """
    members: dict[str, list[Standing]] = {}
    for row in rows:
        if spelling := " ".join(clubs.get(row.entrant, "").casefold().split()):
            members.setdefault(spelling, []).append(row)
    totals = [
        _totals(clubs[own[0].entrant].strip(), [row for row in own if row.took_part][:best])
        for _, own in sorted(members.items())
    ]

    def merit(club: ClubStanding) -> tuple[bool, float, int]:
        return bool(club.entrants), club.match_points if scoring.match_points else club.wins, club.spread

    ranked = shared_ranks((club, merit(club)) for club in sorted(totals, key=merit, reverse=True))
    return [club._replace(rank=rank) for club, rank in ranked]


def _totals(club: str, counted: Sequence[Standing]) -> ClubStanding:
    return ClubStanding(
        club=club,
        rank=0,
        entrants=tuple(row.entrant for row in counted),
        wins=sum(row.wins for row in counted),
        match_points=sum(row.match_points for row in counted),
        spread=sum(row.spread for row in counted),
    )
