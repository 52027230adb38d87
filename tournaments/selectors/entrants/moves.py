"""Which tournaments an entrant could move to, and who has moved."""

import re
from collections import Counter

from django.db.models import Count, Q

from tournaments.identity.entries import NewEntrant
from tournaments.models import LogEntry, Person, Tournament
from tournaments.models.log_events import LogEvent
from tournaments.selectors.entrants.entries import as_new_entrants
from tournaments.selectors.setup.festivals import events_with
from tournaments.selectors.state import State, cached_per_state
from tournaments.text import fold_name

_FOR_TEAMS = re.compile(r"\b(paires?|pairs?|doubles|doublettes?|duos?|binomes?|equipes?|teams?)\b|\bdouble$")


def destinations(tournament: Tournament) -> list[Tournament]:
    return [one for one in events_with(tournament) if one != tournament and not one.closed]


def team_sizes(tournament: Tournament) -> set[int]:
    """Give the numbers of players that its entrants have, or none if nothing tells yet.

    Its sign-up form tells, or else most of its entrants: in a pairs event, one may still lack a partner.
    """
    if tournament.sign_up == Tournament.SignUp.PAIRS:
        return {2}
    counted = tournament.entrants.annotate(size=Count("members", filter=Q(members__last_round=None)))
    sizes = Counter(counted.values_list("size", flat=True))
    if 2 * sizes[1] < sizes.total():
        return sizes.keys() - {1}
    return {1} if sizes or tournament.sign_up == Tournament.SignUp.PLAYERS else set()


def is_for_teams(event: Tournament) -> bool | None:
    """Tell from its entrants, its sign-up form or its name whether an event takes teams, or give None."""
    if sizes := team_sizes(event):
        return sizes != {1}
    return True if _FOR_TEAMS.search(fold_name(event.name)) else None


def seated_numbers(tournament: Tournament) -> set[int]:
    """Give the numbers of the entrants who are in a published round."""
    return set(tournament.entrants.filter(seats__round__published=True).values_list("number", flat=True))


def moved_out_by_hand(tournament: Tournament) -> set[int]:
    """Give the ids of the people whose last move out of this tournament was not a list's."""
    lines = tournament.log.filter(code=LogEvent.ENTRANT_MOVED_OUT).order_by("pk")
    by_list = {pk: one["by_list"] for one in lines.values_list("values", flat=True) for pk in one["players"]}
    return _after_merges({pk for pk, is_by_list in by_list.items() if not is_by_list})


def _after_merges(logged: set[int]) -> set[int]:
    """Give the present ids of people whom the log names, since one may have been merged into another."""
    rows = Person.objects.filter(pk__in=logged).values_list("pk", "merged_into")
    return {kept or pk for pk, kept in rows}


def moved_away(tournament: Tournament) -> dict[Tournament, list[NewEntrant]]:
    """Find the entries that the desk moved out of this tournament, in the tournaments where they now are."""
    if not (people := moved_out_by_hand(tournament)):
        return {}
    arrivals = LogEntry.objects.filter(festival=tournament.festival_id, code=LogEvent.ENTRANT_MOVED_IN)
    found = {}
    for other in events_with(tournament):
        lines = arrivals.filter(tournament=other).values_list("values", flat=True)
        if other != tournament and (
            arrived := people & _after_merges({pk for one in lines for pk in one["players"]})
        ):
            playing = (one for one in as_new_entrants(other) if not one.withdrawn)
            found[other] = [one for one in playing if one.players[0].person_id in arrived]
    return found


@cached_per_state
def left_for_another(state: State) -> set[int]:
    """Give the numbers of those who played here, moved, and are now entered in another tournament."""
    if not (withdrawn := [one for one in state.participants if one.withdrawn]):
        return set()
    away = moved_away(state.tournament).values()
    teams = {frozenset(player.person_id for player in one.players) for some in away for one in some}
    return {one.number for one in withdrawn if frozenset(player.id for player in one.players) in teams}


def moved_to(tournament: Tournament, people: set[int]) -> tuple[Tournament, int | None] | None:
    """Give the tournament to which the desk moved these people from this one, and their number there."""
    for other, entrants in moved_away(tournament).items():
        for entrant in entrants:
            if {one.person_id for one in entrant.players} == people:
                return other, entrant.number
    return None
