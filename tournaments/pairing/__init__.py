"""Who plays whom, who starts and at which table. The same request always gives the same round."""

from .all_play_all import fixtures_ahead, round_robin, round_robin_rounds
from .field import Competitor, Pair, PairingRequest
from .free_tables import free_tables
from .hill import king_of_the_hill
from .knockout import (
    KNOCKOUT_SIZES,
    Match,
    bracket,
    bracket_order,
    knockout_round,
    knockout_tiers,
    stage_count,
)
from .lots import seeding
from .match_play import MOST_GAMES, MatchFormat, MatchGame, MatchScore, WonOn, cut_short, match_score
from .notes import GIBSON_CODES, Note, NoteCode, Why, gibson_notes, notes_on
from .seating import PlannedTable, numbered, plan_tables
from .swiss_system import suggested_rounds, swiss

__all__ = [
    "GIBSON_CODES",
    "KNOCKOUT_SIZES",
    "MOST_GAMES",
    "Competitor",
    "Match",
    "MatchFormat",
    "MatchGame",
    "MatchScore",
    "Note",
    "NoteCode",
    "Pair",
    "PairingRequest",
    "PlannedTable",
    "Why",
    "WonOn",
    "bracket",
    "bracket_order",
    "cut_short",
    "fixtures_ahead",
    "free_tables",
    "gibson_notes",
    "king_of_the_hill",
    "knockout_round",
    "knockout_tiers",
    "match_score",
    "notes_on",
    "numbered",
    "plan_tables",
    "round_robin",
    "round_robin_rounds",
    "seeding",
    "stage_count",
    "suggested_rounds",
    "swiss",
]
