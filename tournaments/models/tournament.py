import secrets
from decimal import Decimal
from typing import Any, assert_never

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import StrikePolicy, WordList
from tournaments import limits
from tournaments.models.festival import Festival, new_revision, new_uid
from tournaments.pairing import MatchFormat

MATCH_FORMATS = {
    MatchFormat.ONE_GAME.value: _("One game"),
    MatchFormat.AGGREGATE.value: _("Two games, on aggregate"),
    MatchFormat.BEST_OF_THREE.value: _("The best of three games"),
}


def new_seed() -> int:
    return secrets.randbits(31)


def default_tie_breaks() -> list[str]:
    return ["head-to-head", "points-scored"]


def finalists_choices() -> list[tuple[int, str]]:
    tops = ((count, gettext("Top %(count)s") % {"count": count}) for count in range(2, limits.FINALISTS + 1))
    return [(0, gettext("No finals")), *tops]


def between(lowest: int, highest: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(lowest), MaxValueValidator(highest)]


def amount_field(label: Any) -> "models.DecimalField[Decimal | None, Decimal | None]":
    return models.DecimalField(
        label, max_digits=7, decimal_places=2, null=True, blank=True, validators=between(0, limits.FEE)
    )


class Tournament(models.Model):
    class SignUp(models.TextChoices):
        CLOSED = "closed", _("Closed")
        PLAYERS = "players", _("Open, to players")
        PAIRS = "pairs", _("Open, to pairs")

    class Format(models.TextChoices):
        SWISS = "swiss", _("Swiss")
        ROUND_ROBIN = "round-robin", _("Round robin")
        DOUBLE_ROUND_ROBIN = "double-round-robin", _("Double round robin")
        FREE_PLAY = "free-play", _("Free play, with no rounds")

    class ByeWorth(models.TextChoices):
        WIN = "win", _("A win")
        DRAW = "draw", _("A draw")
        NOTHING = "nothing", _("Nothing")

    class TableEntry(models.TextChoices):
        CONFIRMED_BY_DESK = "desk", _("Tables send their results, and the desk confirms them")
        AUTOMATIC = "automatic", _("Tables send their results, and clean sheets are confirmed at once")
        PAPER = "paper", _("Paper only: the desk enters every result")

    festival = models.ForeignKey(Festival, models.CASCADE, related_name="tournaments")
    uid = models.CharField(max_length=32, unique=True, default=new_uid)
    slug = models.SlugField(_("Short name in the address"), max_length=60, unique=True)
    name = models.CharField(_("Name"), max_length=limits.NAME)
    date = models.DateField(_("Date"), null=True, blank=True)
    last_date = models.DateField(_("Last day, if there are several"), null=True, blank=True)
    venue = models.CharField(_("Venue"), max_length=limits.NAME, blank=True)
    closed = models.BooleanField(default=False)
    revision = models.CharField(max_length=24, default=new_revision)
    # What `progress.is_finished` said after the last write. It is null only in the midst of an upgrade.
    is_over = models.BooleanField(null=True, default=False)
    # Where the QR codes on its paper lead. It travels in a backup, so that another laptop can tell.
    printed_address = models.CharField(max_length=300, blank=True)

    capacity = models.PositiveSmallIntegerField(
        _("Number of places"), null=True, blank=True, validators=between(2, limits.ENTRANTS)
    )
    fee = amount_field(_("Entry fee"))
    sign_up = models.CharField(_("Public sign-up form"), max_length=10, choices=SignUp, default=SignUp.CLOSED)
    # The highest number of a removed entrant. It is not given again, as an old tab may still name it.
    retired_number = models.PositiveIntegerField(default=0)
    # The day on which the present check-in began.
    check_in_date = models.DateField(null=True, blank=True)

    format = models.CharField(_("Format"), max_length=20, choices=Format, default=Format.SWISS)
    # If empty, it follows the field: the suggested number for a Swiss, the whole cycle for a round robin.
    planned_rounds = models.PositiveSmallIntegerField(
        _("Number of rounds"), null=True, blank=True, validators=between(1, limits.ROUNDS)
    )
    finalists = models.PositiveSmallIntegerField(_("Knockout finals"), default=0, choices=finalists_choices)
    finals_match = models.CharField(
        _("A match in the finals"), max_length=15, choices=MATCH_FORMATS, default=MatchFormat.ONE_GAME.value
    )
    gibson = models.BooleanField(
        _("Gibson rule: pair someone who cannot be caught with a player who is out of the running"),
        default=False,
    )
    third_place_game = models.BooleanField(_("Play a game for third place"), default=False)
    seed = models.PositiveIntegerField(default=new_seed)
    first_table = models.PositiveSmallIntegerField(
        _("First table number"), default=1, validators=between(1, limits.TABLE)
    )
    club_rounds = models.PositiveSmallIntegerField(
        _("Rounds in which clubmates are kept apart"), default=0, validators=between(0, limits.ROUNDS)
    )
    round_minutes = models.PositiveSmallIntegerField(
        _("Minutes per round"), default=45, validators=between(1, 600)
    )
    table_entry = models.CharField(
        _("Results from the tables"), max_length=10, choices=TableEntry, default=TableEntry.CONFIRMED_BY_DESK
    )

    compact_sheets = models.BooleanField(
        _("Compact scoresheets, two to a page, which cannot be read from a photo"), default=False
    )

    # By projector number, what it was told to show. `stage/selectors/projectors.py` reads it.
    projectors = models.JSONField(default=dict, blank=True)
    # The ceremony's slide on show, from 0, while it is on.
    ceremony_step = models.PositiveSmallIntegerField(null=True, blank=True)
    # Its place in the festival's prize-giving, from 1, once the organiser has chosen an order.
    ceremony_turn = models.PositiveSmallIntegerField(default=0)
    skips_festival_ceremony = models.BooleanField(default=False)
    # True while the festival's prize-giving is on. It has no `ceremony_step` until its turn comes.
    is_in_festival_ceremony = models.BooleanField(default=False)

    # Free play has no last round to tell that it is over.
    play_has_ended = models.BooleanField(default=False)
    ranks_by_win_rate = models.BooleanField(_("Rank by win rate, in place of wins"), default=False)
    minimum_games = models.PositiveSmallIntegerField(
        _("Games needed to be ranked by win rate"), default=3, validators=between(1, limits.FREE_GAMES)
    )

    bye_worth = models.CharField(_("A bye is worth"), max_length=10, choices=ByeWorth, default=ByeWorth.WIN)
    bye_spread = models.PositiveSmallIntegerField(
        _("Spread for a bye"), default=50, validators=between(0, limits.SCORE)
    )
    forfeit_spread = models.PositiveSmallIntegerField(
        _("Spread won or lost by a forfeit"), default=50, validators=between(0, limits.SCORE)
    )
    spread_caps = models.JSONField(_("Spread cap"), default=list, blank=True)
    match_points = models.BooleanField(_("Count match points (3, 2, 1) in place of wins"), default=False)
    tie_breaks = models.JSONField(_("Tie-breaks"), default=default_tie_breaks, blank=True)
    one_prize_each = models.BooleanField(_("At most one prize per entrant"), default=False)

    rules = models.CharField(_("Rule set"), max_length=120, default="festival")
    bag = models.CharField(_("Letters in the bag"), max_length=200, blank=True)
    steal_limit = models.PositiveSmallIntegerField(
        _("Most Jarnacs after one pass"), null=True, blank=True, validators=between(1, 8)
    )
    strike_policy = models.CharField(
        _("When a word is struck"), max_length=20, choices=StrikePolicy, default=StrikePolicy.PREVIOUS_WORD
    )
    ruling_deadline = models.PositiveSmallIntegerField(
        _("Rounds during which a finding can change a result"),
        null=True,
        blank=True,
        validators=between(0, limits.ROUNDS),
    )
    judge_is_public = models.BooleanField(_("Players may use the word judge"), default=True)
    word_list = models.ForeignKey(WordList, models.SET_NULL, null=True, blank=True, related_name="+")
    word_list_replaces = models.BooleanField(default=False)
    # A tournament's file leaves its word list behind. Until that is loaded here, this is its digest, or "?".
    missing_word_list = models.CharField(max_length=64, blank=True)
    # How many photos had no game yet, on the laptop that the tournament's file came from.
    photos_elsewhere = models.PositiveIntegerField(default=0)
    accepted_words = models.JSONField(_("Accepted words"), default=list, blank=True)
    refused_words = models.JSONField(_("Refused words"), default=list, blank=True)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.name

    @property
    def cycles(self) -> int:
        """How many times the format has everyone meet everyone: 0 where it makes no such promise."""
        match format_ := self.Format(self.format):
            case Tournament.Format.SWISS | Tournament.Format.FREE_PLAY:
                return 0
            case Tournament.Format.ROUND_ROBIN:
                return 1
            case Tournament.Format.DOUBLE_ROUND_ROBIN:
                return 2
        assert_never(format_)

    @property
    def takes_results_from_tables(self) -> bool:
        return self.table_entry != self.TableEntry.PAPER and not self.closed

    @property
    def is_open_to_sign_ups(self) -> bool:
        return self.sign_up != self.SignUp.CLOSED and not self.closed

    @property
    def is_round_robin(self) -> bool:
        return self.cycles > 0

    @property
    def is_free_play(self) -> bool:
        return self.format == self.Format.FREE_PLAY


class StartTime(models.Model):
    """When a round starts.

    It is kept apart from `Round`, since the timetable is known before any round is paired. See
    `timetable.Slot`.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="start_times")
    round_number = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField()

    class Meta:
        ordering = ["round_number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "round_number"], name="one_start_time")]


class Prize(models.Model):
    class Kind(models.TextChoices):
        PLACE = "place", _("Place")
        BEST_GAME = "best-game", _("Best game")
        NINE_LETTER_WORDS = "nine-letter-words", _("Most 9-letter words")
        JARNACS = "jarnacs", _("Most Jarnacs")
        CLUB = "club", _("Best club")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="prizes")
    order = models.PositiveSmallIntegerField(default=0)
    kind = models.CharField(_("Awarded for"), max_length=20, choices=Kind, default=Kind.PLACE)
    place = models.PositiveSmallIntegerField(_("Place"), default=1, validators=between(1, limits.ENTRANTS))
    category = models.CharField(_("Category"), max_length=limits.NAME, blank=True)
    reward = models.CharField(_("Reward"), max_length=limits.NAME, blank=True)

    class Meta:
        ordering = ["order", "id"]


class Category(models.Model):
    """A category of entrants, with the birth years that it takes and its fee.

    Members and prizes refer to it by name, so the service that renames it updates them too.
    """

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="categories")
    name = models.CharField(_("Category"), max_length=limits.NAME)
    born_from = models.PositiveSmallIntegerField(
        _("Born from"), null=True, blank=True, validators=between(*limits.BIRTH_YEARS)
    )
    born_until = models.PositiveSmallIntegerField(
        _("Born until"), null=True, blank=True, validators=between(*limits.BIRTH_YEARS)
    )
    fee = amount_field(_("Entry fee"))

    class Meta:
        ordering = ["id"]

    def takes(self, birth_year: int | None) -> bool:
        has_years = self.born_from or self.born_until
        return bool(
            birth_year and has_years and (self.born_from or 0) <= birth_year <= (self.born_until or 9999)
        )


class Logo(models.Model):
    """A tournament's logo. It is in the database so that a backup stays one file."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="logo")
    content = models.BinaryField()
    content_type = models.CharField(max_length=20)
