from functools import cached_property

from django.db import models

from games.photos import SheetReading
from tournaments import limits
from tournaments.models.entrants import Entrant
from tournaments.models.rounds import Pairing
from tournaments.models.tournament import Tournament


class Photo(models.Model):
    """A scoresheet's photo, for the staff alone. What was read on it counts for nothing by itself."""

    class State(models.TextChoices):
        WAITING = "waiting"
        READ = "read"
        UNREAD = "unread"
        KEPT = "kept"

    TO_CONFIRM = State.READ, State.UNREAD
    # A value of `problem`, beside the reader's own: the QR code is that of another game.
    OTHER_GAME = "other-game"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="photos")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, blank=True, related_name="photos")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    problem = models.CharField(max_length=20, blank=True)
    stored_reading = models.JSONField(default=dict)
    # The link code that its QR code gave, which may be of another game than `pairing`.
    code = models.CharField(max_length=64, blank=True)
    # Whose board is on the paper's left, once a person has said so.
    left_entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, blank=True, related_name="+")
    is_from_table = models.BooleanField(default=False)
    # Tells which of a batch has a problem, and is erased once the photo is dealt with.
    file_name = models.CharField(max_length=limits.NAME, blank=True)
    # The digest of the image as it first came, so that sending it twice stores it once.
    digest = models.CharField(max_length=64, db_index=True)
    # A reading that kills its process must not be tried for ever.
    attempts = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["id"]

    @cached_property
    def reading(self) -> SheetReading | None:
        return SheetReading.from_json(self.stored_reading) if self.stored_reading else None


class PhotoImage(models.Model):
    """A photo's image: a small grey JPEG with no metadata, straightened once the photo has been read.

    It is in the database so that a backup stays one file, and in its own table so that no list loads it.
    """

    photo = models.OneToOneField(Photo, models.CASCADE, related_name="image")
    content = models.BinaryField()
