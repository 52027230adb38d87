from django.db import models

from games.models import Scoresheet
from tournaments import limits
from tournaments.models.rounds import Pairing


class Result(models.Model):
    """How a game ended. On its sheet, side A is the first seat.

    A result that is replaced stays stored. Only a game's latest result `is_current`.
    """

    class Status(models.TextChoices):
        SUBMITTED = "submitted"
        DISPUTED = "disputed"
        CONFIRMED = "confirmed"

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="results")
    is_current = models.BooleanField(default=True, db_column="live")
    status = models.CharField(max_length=10, choices=Status, default=Status.CONFIRMED)
    # A `ResultKind`. With one seat, first_score is the signed spread awarded, or empty for the usual one.
    kind = models.CharField(max_length=16)
    first_score = models.SmallIntegerField(null=True, blank=True)
    second_score = models.SmallIntegerField(null=True, blank=True)
    sheet = models.ForeignKey(Scoresheet, models.SET_NULL, null=True, blank=True, related_name="+")
    # True when a ruling moved the score away from the signed one, which the public is then told.
    ruled = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["pairing"], condition=models.Q(is_current=True), name="one_live_result"
            )
        ]

    @property
    def summary(self) -> list[object]:
        """What counts in the standings, in the form that the log keeps."""
        return [self.kind, self.first_score, self.second_score]

    @property
    def is_confirmed(self) -> bool:
        return self.status == self.Status.CONFIRMED


class Submission(models.Model):
    """What a table sent: a sheet or, with no `sheet`, an objection to the one that was sent before."""

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="submissions")
    sheet = models.ForeignKey(Scoresheet, models.SET_NULL, null=True, blank=True, related_name="+")
    # The entrant's number, where the table said who started.
    starter = models.PositiveIntegerField(null=True, blank=True)
    objection = models.CharField(max_length=limits.TEXT, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]
