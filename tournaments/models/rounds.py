import secrets

from django.db import models

from tournaments.models.entrants import Entrant
from tournaments.models.tournament import Tournament

# No 0, O, 1, I, L or U: nothing that is misread on a printed slip.
CODE_ALPHABET = "23456789ABCDEFGHJKMNPQRSTVWXYZ"
CODE_LENGTH = 8


def new_typed_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def new_link_code() -> str:
    return secrets.token_urlsafe(16)


class Round(models.Model):
    class Stage(models.TextChoices):
        QUALIFYING = "qualifying"
        FINALS = "finals"

    class Method(models.TextChoices):
        FORMAT = "format"
        KING_OF_THE_HILL = "king"
        KING_WITH_REMATCHES = "king-rematches"
        BY_HAND = "hand"
        KNOCKOUT = "knockout"
        IMPORTED = "imported"
        # The round holds one game of free play, and numbers it. It stays, empty, if the game is removed.
        FREE = "free"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    stage = models.CharField(max_length=12, choices=Stage, default=Stage.QUALIFYING)
    method = models.CharField(max_length=16, choices=Method, default=Method.FORMAT)
    published = models.BooleanField(default=False)
    # A digest of the results and the field that a draft was made from: it tells when the draft is stale.
    basis = models.CharField(max_length=64, blank=True)
    version = models.PositiveIntegerField(default=0)
    # On the first round of the finals: the entrants' numbers, best first. Later corrections cannot move them.
    qualifiers = models.JSONField(default=list, blank=True)
    # In the finals, which game of its matches this round holds. Each 1 begins a stage of the bracket.
    leg = models.PositiveSmallIntegerField(default=1)
    # [leaver, substitute], by entrant number. A substitute from inside the bracket lost this round's match.
    replacements = models.JSONField(default=list, blank=True)
    clock_ends_at = models.DateTimeField(null=True, blank=True)
    clock_paused_with = models.DurationField(null=True, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_round_per_number")]

    @property
    def is_finals(self) -> bool:
        return self.stage == self.Stage.FINALS

    @property
    def is_free(self) -> bool:
        return self.method == self.Method.FREE


class Pairing(models.Model):
    """A table with two seats, or one seat and no table: a bye, an absence or a lone forfeit."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table = models.PositiveIntegerField(null=True, blank=True)
    locked = models.BooleanField(default=False)
    notes = models.JSONField(default=list, blank=True)
    # Goes up with every change to the result, so that two desks cannot overwrite each other unseen.
    version = models.PositiveIntegerField(default=0)
    # True while the table disputes a result that was already confirmed, and the desk has not answered.
    contested = models.BooleanField(default=False)
    # True if the seats come from a file that did not say who started, such as a grid.
    starter_is_unknown = models.BooleanField(default=False)
    # The doubt that a photo or live moves on another laptop cast on the result, as its file gave it.
    doubt_elsewhere = models.JSONField(null=True, blank=True)
    typed_code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_typed_code)
    link_code = models.CharField(max_length=22, unique=True, default=new_link_code)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "table"], name="one_game_per_table")]

    @property
    def printed_code(self) -> str:
        return f"{self.typed_code[:4]}-{self.typed_code[4:]}"


class Seat(models.Model):
    FIRST, SECOND = 1, 2

    pairing = models.ForeignKey(Pairing, models.CASCADE, related_name="seats")
    # Repeats the pairing's round, so that the database itself can refuse a second seat in it.
    round = models.ForeignKey(Round, models.CASCADE, related_name="seats")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="seats")
    position = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["position"]
        constraints = [
            models.UniqueConstraint(fields=["round", "entrant"], name="one_seat_per_round"),
            models.UniqueConstraint(fields=["pairing", "position"], name="one_entrant_per_seat"),
            models.CheckConstraint(condition=models.Q(position__in=[1, 2]), name="two_seats_at_most"),
        ]
