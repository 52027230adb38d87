import secrets

from django.db import models

from games.engine.steps import Step, read_step
from tournaments.models.rounds import Pairing
from tournaments.models.tournament import Tournament


def first_version() -> int:
    """Draw a live game's first version at random, so that a removed game's page cannot write to a new one."""
    return secrets.randbits(30)


class LiveGame(models.Model):
    """A game that a volunteer follows. It counts for nothing until it is recorded as a sheet."""

    # Repeats the pairing's tournament, so that a poll of the stage needs one join.
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="live_games")
    pairing = models.OneToOneField(Pairing, models.CASCADE, related_name="live")
    # One step on each line, as `games.engine.steps` writes them.
    steps = models.TextField(blank=True)
    # True if side A, who started, is in the second seat.
    is_mirrored = models.BooleanField(default=False)
    is_on_stage = models.BooleanField(default=True)
    # True if it left the stage with a result from elsewhere. Its moves then cast no doubt on that result.
    is_set_aside = models.BooleanField(default=False)
    is_in_front = models.BooleanField(default=False)
    # The game's own revision: each move raises it, and leaves the tournament's alone.
    version = models.PositiveIntegerField(default=first_version)
    # A digest of the write that made this version, to recognise a write that is sent twice.
    last_write = models.CharField(max_length=64, blank=True)
    # The version whose moves became the sheet.
    recorded_version = models.PositiveIntegerField(null=True, blank=True)

    @property
    def parsed_steps(self) -> list[Step]:
        return [read_step(line) for line in self.steps.splitlines()]
