"""Standings, tie-breaks, final places and prizes, worked out from confirmed results."""

from .clubs import ClubStanding, club_standings
from .outcomes import Game, Kind, Outcome, Result, Scoring
from .places import final_places, places_among, shared_ranks
from .prizes import Prize, award
from .table import Standing, rank_history, standings
from .tie_breaks import TIE_BREAKS

__all__ = [
    "TIE_BREAKS",
    "ClubStanding",
    "Game",
    "Kind",
    "Outcome",
    "Prize",
    "Result",
    "Scoring",
    "Standing",
    "award",
    "club_standings",
    "final_places",
    "places_among",
    "rank_history",
    "shared_ranks",
    "standings",
]
