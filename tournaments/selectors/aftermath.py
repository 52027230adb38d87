"""A tournament as a write has left it, read at most once for all that must know."""

from dataclasses import dataclass
from functools import cached_property

from tournaments.models import Tournament
from tournaments.selectors.state import State


@dataclass
class Aftermath:
    """Nothing is read until it is asked for, so ask only once the write is made."""

    tournament_id: int

    @cached_property
    def tournament(self) -> Tournament | None:
        """None if the write deleted it."""
        return Tournament.objects.filter(pk=self.tournament_id).first()

    @cached_property
    def state(self) -> State:
        assert self.tournament
        return State(self.tournament)
