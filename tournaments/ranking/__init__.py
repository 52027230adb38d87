"""Standings, tie-breaks, final places and prizes, worked out from confirmed results."""

from .clubs import ClubStanding, club_standings
from .outcomes import LONE_KINDS, MIRRORED_KINDS, CountedGame, Outcome, OutcomeKind, ResultKind, Scoring
from .places import final_places, places_among, shared_ranks
from .prizes import PrizePlace, award
from .table import Standing, rank_history, standings
from .tie_breaks import TIE_BREAKS

__all__ = [
    "LONE_KINDS",
    "MIRRORED_KINDS",
    "TIE_BREAKS",
    "ClubStanding",
    "CountedGame",
    "Outcome",
    "OutcomeKind",
    "PrizePlace",
    "ResultKind",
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
