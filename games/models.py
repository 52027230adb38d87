from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import Report, Sheet
from games.engine.notation import read_written_sheet
from games.finding_keys import MOVE


class StrikePolicy(models.TextChoices):
    PREVIOUS_WORD = "previous-word", _("The row goes back to its previous word")
    NOTHING = "nothing", _("The row scores nothing")
    SIGNED_SCORE = "signed-score", _("The signed score stands")


class Scoresheet(models.Model):
    """What a table wrote down, in the sheet notation, and what the engine last said of it."""

    class Stake(models.IntegerChoices):
        """The most that a ruling on the open findings could change."""

        NOTHING = 0
        SCORE = 1
        WINNER = 2

    text = models.TextField()
    has_words = models.BooleanField(default=False)
    stored_report = models.JSONField(default=dict)
    # Having outdated rulings counts as one more open finding, since they too await the referee.
    open_findings = models.PositiveIntegerField(default=0)
    has_outdated_rulings = models.BooleanField(default=False)
    stake = models.PositiveSmallIntegerField(choices=Stake, default=Stake.NOTHING)
    # Its words were looked up in the default dictionary, while the tournament's own list was missing.
    awaits_word_list = models.BooleanField(default=False)
    # A `SheetTally`. It is empty on a sheet of an earlier release, until the upgrade has filled it in.
    stored_tally = models.JSONField(null=True, blank=True)

    class Meta:
        indexes = [models.Index("id", condition=models.Q(stored_tally__isnull=True), name="untallied_sheets")]

    @cached_property
    def report(self) -> Report:
        return Report.from_json(self.stored_report)

    @cached_property
    def parsed(self) -> Sheet:
        return read_written_sheet(self.text)

    @property
    def signed_score(self) -> tuple[int, int]:
        return self.parsed.score or (0, 0)


class Ruling(models.Model):
    """A referee's decision on a finding.

    A ruling names a word or a move, never a line of the text, so it still fits a retyped sheet. It holds the
    points that it was worth when made. They count until a referee acts, whatever a later recheck finds.
    """

    class Kind(models.TextChoices):
        ACCEPT = "accept"
        STRIKE = "strike"
        TAKE_RECOMPUTED = "take-recomputed"
        KEEP_SIGNED = "keep-signed"
        CANCEL_MOVE = "cancel-move"
        ALLOW_MOVE = "allow-move"

    sheet = models.ForeignKey(Scoresheet, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=20, choices=Kind)
    side = models.CharField(max_length=1, blank=True)
    word = models.CharField(max_length=9, blank=True)
    previous_word = models.CharField(max_length=9, blank=True)
    # For a strike on a stolen row, where no moves say so: this word was the Jarnac.
    was_steal = models.BooleanField(default=False)
    # For an acceptance that put the word in the tournament's own list, and took it off the refused ones.
    everywhere = models.BooleanField(default=False)
    was_refused = models.BooleanField(default=False)
    # The findings that it settled, as `finding_keys.finding_key` names them.
    errors = models.JSONField(default=list, blank=True)
    a_points = models.SmallIntegerField(default=0)
    b_points = models.SmallIntegerField(default=0)
    # The new worth that a referee was shown, and chose not to apply: [A's points, B's, whether it applies].
    declined = models.JSONField(null=True, blank=True)
    reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    @property
    def points(self) -> tuple[int, int]:
        return self.a_points, self.b_points

    @property
    def is_on_the_score(self) -> bool:
        return self.kind in (self.Kind.TAKE_RECOMPUTED, self.Kind.KEEP_SIGNED)

    @property
    def is_on_a_move(self) -> bool:
        return self.kind in (self.Kind.CANCEL_MOVE, self.Kind.ALLOW_MOVE)

    @property
    def move(self) -> str:
        """The move that it rules on, in the notation and without its side: "jarnac TRACE > CARTES"."""
        return self.errors[0][MOVE] if self.is_on_a_move else ""

    @property
    def ruled_word(self) -> str:
        """The word that it rules on, or that its move makes. Empty for a ruling on anything else."""
        return self.move.split()[-1] if self.move.startswith(("play", "jarnac")) else self.word

    @property
    def moved_points(self) -> bool:
        return bool(self.a_points or self.b_points)


class WordList(models.Model):
    """An organiser's own word list. It may be proprietary, so no page or export ever shows its words."""

    name = models.CharField(max_length=200)
    size = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    compressed_words = models.BinaryField()
