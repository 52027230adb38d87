"""Refusals: what is raised when something that was asked for is not done."""

from enum import StrEnum
from typing import TYPE_CHECKING

from django.utils.translation import gettext as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class RefusalCode(StrEnum):
    """Why something was refused. The API gives these codes to scripts, so a released value never changes."""

    # Any write
    INVALID = "invalid"
    REASON_NEEDED = "reason-needed"
    NOT_ALLOWED = "not-allowed"
    NOT_FOUND = "not-found"
    CONFLICT = "conflict"
    CLOSED = "closed"
    LIMIT = "limit"
    DECLINED = "declined"
    HAS_CONSEQUENCES = "has-consequences"

    # Entrants
    ALREADY_PAIRED = "already-paired"
    BOTH_PLAYED = "both-played"
    WITHDRAWN = "withdrawn"

    # Rounds
    ALL_PAIRED = "all-paired"
    FINALS_BEGUN = "finals-begun"
    FREE_PLAY = "free-play"
    HAS_RESULTS = "has-results"
    NO_ROUND = "no-round"
    NOT_FREE_PLAY = "not-free-play"
    NOT_LATEST = "not-latest"
    NOT_NEXT = "not-next"
    PLAY_ENDED = "play-ended"
    PUBLISHED = "published"
    RESULTS_MISSING = "results-missing"
    SEATED = "seated"
    STALE_DRAFT = "stale-draft"
    TABLE_TAKEN = "table-taken"
    TOO_FEW = "too-few"
    UNSEATED = "unseated"

    # Results and rulings
    CONFIRMED = "confirmed"
    FINALS_WINNER = "finals-winner"
    NO_FINDING = "no-finding"
    NO_SCORE = "no-score"
    NO_SHEET = "no-sheet"
    PAPER_ONLY = "paper-only"
    PAST_DEADLINE = "past-deadline"
    WRONG_ENTRANTS = "wrong-entrants"

    # A game that is followed live
    AMBIGUOUS = "ambiguous"
    GAME_OVER = "game-over"
    ILLEGAL_MOVE = "illegal-move"
    NO_MOVE = "no-move"
    NOT_FOLLOWED = "not-followed"

    # Setting up, staff and files
    BAD_FILE = "bad-file"
    BAD_PHOTO = "bad-photo"
    BAD_WORD_LIST = "bad-word-list"
    NO_WORD_LIST = "no-word-list"
    NOT_A_REHEARSAL = "not-a-rehearsal"
    OWN_ROLE = "own-role"
    SLUG_TAKEN = "slug-taken"
    USED = "used"

    # The server, the database and backups
    ALREADY_RUNNING = "already-running"
    BAD_ADDRESS = "bad-address"
    BAD_BACKUP = "bad-backup"
    BAD_FOLDER = "bad-folder"
    BAD_PATH = "bad-path"
    DATABASE_DAMAGED = "database-damaged"
    DATABASE_DOWN = "database-down"
    DISK_FULL = "disk-full"
    HAS_DATA = "has-data"
    MISSING_PHOTOS = "missing-photos"
    NEEDS_UPGRADE = "needs-upgrade"
    NEWER_DATA = "newer-data"
    OLDER_SERVER = "older-server"
    PORT_TAKEN = "port-taken"
    READ_ONLY = "read-only"
    RUNNING = "running"


class Refusal(Exception):
    """Raised when something that was asked for is not done, and nothing was changed.

    `code` is for scripts and `message` for people. `field` names the input at fault, if there is one.
    """

    def __init__(self, code: RefusalCode, message: "StrOrPromise", *, field: str | None = None) -> None:
        super().__init__(str(message))
        self.code = code
        self.message = str(message)
        self.field = field


class NotAllowed(Refusal):
    def __init__(self) -> None:
        super().__init__(RefusalCode.NOT_ALLOWED, _("Your role in this festival does not allow this."))


class Conflict(Refusal):
    """Somebody else changed the same thing since it was read."""

    def __init__(self, message: "StrOrPromise") -> None:
        super().__init__(RefusalCode.CONFLICT, message)
