"""Reading a tournament once after a write, for everything that must know what the write left."""

from dataclasses import dataclass
from functools import cached_property

from tournaments.models import Tournament
from tournaments.selectors.state import State


@dataclass
class Aftermath:
    """A tournament as a write has left it. It is read on first use, so use it only after the write."""

    tournament_id: int

    @cached_property
    def tournament(self) -> Tournament | None:
        """The tournament as it is now stored, or None if the write deleted it."""
        return Tournament.objects.filter(pk=self.tournament_id).first()

    @cached_property
    def state(self) -> State:
        assert self.tournament
        return State(self.tournament)
