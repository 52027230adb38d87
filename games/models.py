from functools import cached_property

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.engine import Report, Sheet, read_sheet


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
    open_findings = models.PositiveIntegerField(default=0)
    stake = models.PositiveSmallIntegerField(choices=Stake, default=Stake.NOTHING)

    @cached_property
    def report(self) -> Report:
        return Report.from_json(self.stored_report)

    @cached_property
    def parsed(self) -> Sheet:
        return read_sheet(self.text)

    @property
    def signed_score(self) -> tuple[int, int]:
        return self.parsed.score or (0, 0)


class Ruling(models.Model):
    """A referee's decision.

    It names a side and a word, never a line, so it survives a retyped sheet. It holds the points that it
    moved, so no later recheck can change a result.
    """

    class Kind(models.TextChoices):
        ACCEPT = "accept"
        STRIKE = "strike"
        TAKE_RECOMPUTED = "take-recomputed"
        KEEP_SIGNED = "keep-signed"

    sheet = models.ForeignKey(Scoresheet, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=20, choices=Kind)
    side = models.CharField(max_length=1, blank=True)
    word = models.CharField(max_length=9, blank=True)
    previous_word = models.CharField(max_length=9, blank=True)
    # For a ruling on the score: the errors that it settled, as `refereeing.error_key` names them.
    errors = models.JSONField(default=list, blank=True)
    a_points = models.SmallIntegerField(default=0)
    b_points = models.SmallIntegerField(default=0)
    reason = models.CharField(max_length=300, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    @property
    def moved_points(self) -> bool:
        return bool(self.a_points or self.b_points)


class WordList(models.Model):
    """An organiser's own list. It may be proprietary, so no page or export ever shows it."""

    name = models.CharField(max_length=200)
    size = models.PositiveIntegerField()
    digest = models.CharField(max_length=64)
    compressed_words = models.BinaryField()
