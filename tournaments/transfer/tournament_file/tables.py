"""What a file carries of each model, and what it leaves out. A change here is a change of the format."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.db import models

from games.models import Ruling, Scoresheet
from tournaments import limits
from tournaments.identity import licence_key
from tournaments.models import (
    Announcement,
    AvoidedPair,
    Category,
    Entrant,
    LogEntry,
    Logo,
    Member,
    Pairing,
    Person,
    Prize,
    Result,
    Round,
    SitOut,
    StartTime,
    Submission,
    Tournament,
)
from tournaments.models.festival import Currency

FORMAT = "jarnac-tournament"
VERSION = 2
# By table, the columns that version 1 lacks, with the values that its rows are given.
ADDED_IN_VERSION_2: dict[str, dict[str, Any]] = {
    "tournament": {
        "word_list_digest": "",
        "word_list_replaces": False,
        "photos_elsewhere": 0,
        "currency": "EUR",
    },
    "games": {"doubt_elsewhere": None, "starter_is_unknown": False},
    "sheets": {"awaits_word_list": False},
    "members": {"rating_source": Member.RatingSource.TYPED.value, "is_category_derived": False},
}
SUFFIX = ".jarnac"
MOST_BYTES = 20 * 2**20
MOST_PEOPLE = 20_000
MOST_ROWS = 100_000

FileRow = dict[str, Any]


@dataclass(frozen=True)
class FileTable:
    """How one model is written in a file. A list of fields is one string, with spaces between the names.

    `private` fields are only in a file with contacts. `blank_without_contacts` names free text that only the
    staff see, which is otherwise written empty. A link holds the `id` of a row of the table that it names.
    `extras` are columns that the model does not have.
    """

    model: type[models.Model]
    most: int
    public: str
    private: str = ""
    blank_without_contacts: str = ""
    left_out: str = "tournament"
    links: Mapping[str, str] = field(default_factory=dict)
    optional_links: Mapping[str, str] = field(default_factory=dict)
    extras: Mapping[str, "models.Field[Any, Any]"] = field(default_factory=dict)
    unique: tuple[str, ...] = ()
    # By column, the model's field, where the two have different names.
    renamed: Mapping[str, str] = field(default_factory=dict)

    def field_of(self, column: str) -> str:
        return self.renamed.get(column, column)

    def fields(self, with_contacts: bool) -> list[str]:
        return [*self.public.split(), *(self.private.split() if with_contacts else ())]

    @property
    def all_links(self) -> dict[str, str]:
        return {**self.links, **self.optional_links}


TOURNAMENT = FileTable(
    Tournament,
    1,
    """
    uid slug name date last_date venue closed capacity fee retired_number check_in_date format planned_rounds
    finalists third_place_game seed first_table club_rounds round_minutes table_entry play_has_ended
    ranks_by_win_rate minimum_games bye_worth bye_spread forfeit_spread spread_caps match_points tie_breaks
    one_prize_each rules bag steal_limit strike_policy ruling_deadline judge_is_public accepted_words
    refused_words compact_sheets finals_match gibson photos_elsewhere
    """,
    left_out="""
    festival revision is_over printed_address sign_up word_list word_list_replaces missing_word_list
    projectors ceremony_step ceremony_turn skips_festival_ceremony is_in_festival_ceremony
    """,
    extras={
        **{
            name: models.BooleanField()
            for name in ("is_listed", "is_rehearsal", "has_word_list", "word_list_replaces")
        },
        "currency": models.CharField(max_length=3, choices=Currency.choices),
        # Recognises the word list when it is loaded again. Empty if it is not known.
        "word_list_digest": models.CharField(max_length=64, blank=True),
    },
)
# A table comes after those that it links to.
TABLES = {
    "people": FileTable(
        Person,
        MOST_PEOPLE,
        "name given_name surname club is_anonymous is_unlisted",
        private="birth_year licence email phone",
        left_out="organisation festivals different_from stand_in_for replacements folded_name lookup_keys",
        optional_links={"merged_into": "people"},
        extras={"licence_check": models.CharField(max_length=4, blank=True)},
    ),
    "entrants": FileTable(
        Entrant,
        limits.ENTRANTS,
        "number team_name checked_in withdrawn first_round fixed_table",
        private="fee payments note",
        left_out="tournament is_note_from_a_list",
        unique=("number",),
    ),
    "members": FileTable(
        Member,
        MOST_PEOPLE,
        "uid place first_round last_round club category is_category_derived rating rating_source",
        left_out="merged_from differences predates_a_renaming filed",
        links={"entrant": "entrants", "person": "people"},
        unique=("uid", "entrant place first_round"),
    ),
    "sit_outs": FileTable(
        SitOut,
        MOST_ROWS,
        "round_number kind",
        left_out="",
        links={"entrant": "entrants"},
        unique=("entrant round_number",),
    ),
    "avoided_pairs": FileTable(
        AvoidedPair,
        MOST_ROWS,
        "",
        left_out="",
        links={"entrant": "entrants", "other": "entrants"},
        unique=("entrant other",),
    ),
    "rounds": FileTable(
        Round,
        limits.FREE_GAMES + limits.ROUNDS,
        "number stage method published basis qualifiers leg replacements clock_ends_at clock_paused_with",
        left_out="tournament version",
    ),
    # A game's `first` and `second` are its seats.
    "games": FileTable(
        Pairing,
        MOST_ROWS,
        "table locked notes contested starter_is_unknown doubt_elsewhere",
        left_out="version typed_code link_code",
        links={"round": "rounds", "first": "entrants"},
        optional_links={"second": "entrants"},
        unique=("round table",),
    ),
    # A sheet is checked again on arrival. Only its `queries`, which rest on a dictionary, are taken as given.
    "sheets": FileTable(
        Scoresheet,
        MOST_ROWS,
        "text awaits_word_list",
        left_out="has_words stored_report open_findings has_outdated_rulings stake stored_tally",
        extras={"queries": models.JSONField()},
    ),
    "rulings": FileTable(
        Ruling,
        MOST_ROWS,
        """
        kind side word previous_word was_steal everywhere was_refused errors a_points b_points declined reason
        created_at
        """,
        blank_without_contacts="reason",
        left_out="",
        links={"sheet": "sheets"},
    ),
    "results": FileTable(
        Result,
        MOST_ROWS,
        "live status kind first_score second_score ruled created_at",
        renamed={"live": "is_current"},
        left_out="",
        links={"pairing": "games"},
        optional_links={"sheet": "sheets"},
    ),
    "submissions": FileTable(
        Submission,
        MOST_ROWS,
        "starter objection created_at",
        blank_without_contacts="objection",
        left_out="",
        links={"pairing": "games"},
        optional_links={"sheet": "sheets"},
    ),
    "prizes": FileTable(Prize, limits.PRIZES, "order kind place category reward"),
    "categories": FileTable(Category, limits.ENTRANTS, "name born_from born_until fee"),
    "start_times": FileTable(
        StartTime, 2 * limits.ROUNDS, "round_number starts_at", unique=("round_number",)
    ),
    "announcements": FileTable(
        Announcement, limits.ANNOUNCEMENTS, "text created_at", left_out="festival tournament"
    ),
    "logo": FileTable(Logo, 1, "content content_type"),
    "log": FileTable(
        LogEntry,
        MOST_ROWS,
        "via code values reason created_at",
        private="author_name",
        blank_without_contacts="reason",
        left_out="festival tournament user is_overwritten",
    ),
}


@dataclass(frozen=True)
class FileContents:
    """A file's rows, with the values that the models' fields hold."""

    with_contacts: bool
    tournament: FileRow
    rows: Mapping[str, list[FileRow]]


def licence_check(tournament_uid: str, licence: str) -> str:
    """Return a short digest of a licence, enough to tell namesakes apart in a file without contacts.

    A whole digest would give the licence away, since every number can be tried.
    """
    key = licence_key(licence)
    return hashlib.sha256(f"{tournament_uid} {key}".encode()).hexdigest()[:4] if key else ""
