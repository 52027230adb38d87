"""Who took whose place, read from the log, since a player replaced before any round leaves no member."""

from collections import defaultdict
from typing import NamedTuple

from tournaments.models import Person, Tournament
from tournaments.models.log_events import LogEvent


class Substitution(NamedTuple):
    leaver: Person
    comer: Person
    is_from_a_list: bool


def substitutions_of(tournament: Tournament) -> dict[int, list[Substitution]]:
    """List the substitutions by entrant's number, oldest first, with people as they are after any merge."""
    log = tournament.log.filter(code=LogEvent.ENTRANT_SUBSTITUTED).order_by("pk")
    if not (logged := list(log.values_list("values", flat=True))):
        return {}
    numbers = dict(tournament.entrants.values_list("pk", "number"))
    named = {pk for values in logged for pk in (*values["leaver"], *values["players"])}
    stored = Person.objects.filter(pk__in=named).select_related("merged_into")
    people = {one.pk: one.merged_into or one for one in stored}
    found = defaultdict(list)
    for values in logged:
        both = [people[pk] for pk in (*values["leaver"], *values["players"]) if pk in people]
        if len(both) == 2 and (number := numbers.get(values.get("entrant"))):
            found[number].append(Substitution(both[0], both[1], bool(values.get("is_from_a_list"))))
    return dict(found)
