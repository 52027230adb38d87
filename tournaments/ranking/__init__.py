"""Standings, tie-breaks, final places and prizes, from confirmed results, and what can still change."""

from .bounds import Race
from .chances import Chance, Prospect, Stakes, prospects
from .clubs import ClubStanding, club_standings
from .outcomes import (
    LONE_KINDS,
    MIRRORED_KINDS,
    CountedGame,
    Outcome,
    OutcomeKind,
    ResultKind,
    Scoring,
    mirrored,
)
from .places import final_places, places_among, shared_ranks
from .prizes import PrizePlace, award
from .reach import OpenGame, ToCome
from .table import Standing, rank_history, standings
from .tie_breaks import TIE_BREAKS

__all__ = [
    "LONE_KINDS",
    "MIRRORED_KINDS",
    "TIE_BREAKS",
    "Chance",
    "ClubStanding",
    "CountedGame",
    "OpenGame",
    "Outcome",
    "OutcomeKind",
    "PrizePlace",
    "Prospect",
    "Race",
    "ResultKind",
    "Scoring",
    "Stakes",
    "Standing",
    "ToCome",
    "award",
    "club_standings",
    "final_places",
    "mirrored",
    "places_among",
    "prospects",
    "rank_history",
    "shared_ranks",
    "standings",
]
