"""What a write would do to the festival's other events: take one of their players, or of their tables.

It is found by comparing the seats before and after, so it holds for every way of seating someone.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from tournaments.selectors.entrants.elsewhere import SeatElsewhere, seats_elsewhere, seats_taken
from tournaments.selectors.state import State
from tournaments.services.consequences.foretold import Consequence
from tournaments.wording import labels


def clashes(before: State, after: State, foretold: Sequence[Consequence]) -> Iterator[Consequence]:
    """Report the people and the tables that a write takes while another event has them.

    Entrants whom the service has already asked about, in `foretold`, are not named again.
    """
    old = {(player.id, game.id) for player, _entrant, game in seats_taken(before)}
    old_tables = {(game.id, game.table) for _player, _entrant, game in seats_taken(before)}
    told = [one.facts[1] for one in foretold if one.facts[0] == "elsewhere"]
    people = {
        player.id: player.name
        for player, entrant, game in seats_taken(after)
        if (player.id, game.id) not in old
        and not any(isinstance(numbers, list) and entrant.number in numbers for numbers in told)
    }
    tables = {game.table for *_who, game in seats_taken(after) if (game.id, game.table) not in old_tables}
    if not (people or tables):
        return
    by_event: dict[tuple[int, str], list[SeatElsewhere]] = defaultdict(list)
    for seat in seats_elsewhere(after.tournament):
        by_event[seat.event_id, seat.event_name].append(seat)
    for (event_id, event), seats in by_event.items():
        if wanted := [seat for seat in seats if seat.person_id in people]:
            at_table = _("%(name)s (table %(table)s)")
            names = [at_table % {"name": people[seat.person_id], "table": seat.table} for seat in wanted]
            sentence = _("At two tables at once, with a game still to play in %(event)s: %(names)s.")
            # No game's id is among the facts, since one that is rolled back may come back with another.
            facts = "two-tables", event_id, sorted((seat.table, people[seat.person_id]) for seat in wanted)
            yield Consequence(facts, sentence % {"event": event, "names": labels.listed(names)})
        if shared := sorted({seat.table for seat in seats if seat.table in tables}):
            sentence = _("These table numbers are already in use in %(event)s: %(tables)s.")
            values = {"event": event, "tables": labels.listed(shared)}
            yield Consequence(("shared-table", event_id, shared), sentence % values)
