"""Finds the games that both players may have reported, as when each fills in a form."""

from collections.abc import Hashable

# A player, by name or by number, and their score.
Side = tuple[Hashable, int | None]


class TwinReports:
    """Remembers the rows of one event's games that no later row has repeated yet."""

    def __init__(self) -> None:
        self._unanswered: dict[tuple[Side, ...], int] = {}

    def earlier_row(self, row: int, sides: tuple[Side, ...], *, tells_who_started: bool) -> int | None:
        """Give the row of which this may be the opponent's report: the same turned round.

        Where the winner comes first, it is the same again.
        """
        earlier = self._unanswered.pop(sides[::-1] if tells_who_started else sides, None)
        if not earlier:
            self._unanswered[sides] = row
        return earlier
