"""Whom a new evening asks about: the season's players and teams, as they were last entered or listed."""

import datetime
import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace

from django.db.models import BooleanField, ExpressionWrapper, F, Q, QuerySet

from seasons.models import Event, Season
from seasons.selectors.starting import ratings_by_season
from seasons.selectors.timeline import lineage
from tournaments import limits
from tournaments.identity.entries import NewEntrant, NewPlayer
from tournaments.models import Member, Person, Tournament
from tournaments.selectors.entrants.entries import as_new_player, entered_again
from tournaments.text import fold_name

LATELY = 6


@dataclass(frozen=True)
class Regular:
    """A player or a team that a new evening offers. `key` joins its people's ids, as "12" or "12-40"."""

    key: str
    entrant: NewEntrant
    came_lately: bool


def latest_events(season: Season) -> QuerySet[Tournament]:
    """List the tournaments of the season and of those that it follows, the latest club night first.

    Club nights are the one-day events of the home festival. Longer events come after them, and those of other
    festivals last.
    """
    events = Tournament.objects.filter(
        pk__in=Event.objects.filter(season__in=lineage(season)).values("tournament")
    )
    is_away = ExpressionWrapper(~Q(festival=season.festival_id), BooleanField())
    is_long = ExpressionWrapper(Q(last_date__isnull=False), BooleanField())
    return events.order_by(is_away, is_long, F("date").desc(nulls_last=True), "-id")


def events_on(season: Season, day: datetime.date) -> list[Tournament]:
    """List the season's events on that day in its home festival. Another club's event is no evening here."""
    return list(season.festival.tournaments.filter(season_events__season=season, date=day).order_by("pk"))


def regulars(season: Season, known: QuerySet[Person]) -> list[Regular]:
    """List, by surname, all who have played in the season or have a starting rating, among those `known`."""
    events, known = _event_ids(season), known.filter(is_anonymous=False)
    entered = _present_at(events).values("person")
    rated = _only_rated(season, known.exclude(pk__in=entered))
    return sorted([*_as_last_entered(events, known, _present_at(events)), *rated], key=_sort_name)


def recent_regulars(season: Season, known: QuerySet[Person]) -> list[Regular]:
    """List those of the `regulars` who came lately, without reading the others."""
    events = _event_ids(season)
    found = _as_last_entered(events, known.filter(is_anonymous=False), _present_at(events[:LATELY]))
    return sorted((one for one in found if one.came_lately), key=_sort_name)


def ticked_regulars(season: Season, known: QuerySet[Person], keys: Set[str]) -> list[Regular]:
    """List those of the `regulars` who have these keys, without reading the others."""
    ids = {int(pk) for key in keys for pk in re.findall("[0-9]{1,18}", key)}
    ticked = known.filter(pk__in=sorted(ids)[: limits.ENTRANTS * limits.TEAM_SIZE])
    # Most often they all came lately, and their years of earlier evenings need not be read.
    found = [one for one in recent_regulars(season, ticked) if one.key in keys]
    return found if len(found) == len(keys) else [one for one in regulars(season, ticked) if one.key in keys]


def _event_ids(season: Season) -> list[int]:
    return list(latest_events(season).values_list("pk", flat=True))


def _present_at(events: Sequence[int]) -> QuerySet[Member]:
    return Member.objects.filter(entrant__tournament__in=events, last_round=None)


def _as_last_entered(
    events: Sequence[int], known: QuerySet[Person], present: QuerySet[Member]
) -> list[Regular]:
    """Offer the `known` people and teams that are among these members. `events` has the latest first."""
    age, theirs = {pk: place for place, pk in enumerate(events)}, present.filter(person__in=known)
    teams: dict[tuple[int, int], list[tuple[int, int]]] = {}
    rows = Member.objects.filter(entrant__in=theirs.values("entrant"), last_round=None).order_by("place")
    for event, entrant, member, person in rows.values_list("entrant__tournament", "entrant", "pk", "person"):
        teams.setdefault((age[event], entrant), []).append((member, person))
    allowed = set(theirs.values_list("person", flat=True))
    last_time = list(_present_at(events[:1]).values_list("entrant", flat=True))
    plays_alone = len(last_time) == len({*last_time})
    latest: dict[str, tuple[int, list[int]]] = {}
    for (event_age, _entrant), team in sorted(teams.items()):
        offers = [(event_age, team)]
        if plays_alone and len(team) > 1:
            # The last event had no teams: offer the players singly, and the team as not seen lately.
            offers = [(LATELY, team), *((event_age, [one]) for one in team)]
        for offer_age, offer in offers:
            if (people := {person for _member, person in offer}) <= allowed:
                key = "-".join(map(str, sorted(people)))
                latest.setdefault(key, (offer_age, [member for member, _person in offer]))
    members = Member.objects.select_related("person", "entrant").in_bulk(
        [pk for _age, ids in latest.values() for pk in ids]
    )
    named = sorted(
        _present_at(events)
        .filter(person__in=allowed)
        .exclude(category="")
        .order_by("entrant")
        .values_list("entrant__tournament", "person", "category"),
        key=lambda row: -age[row[0]],
    )
    categories = {person: category for _event, person, category in named}
    return [
        Regular(
            key,
            NewEntrant(
                tuple(_as_usually(members[pk], categories) for pk in ids),
                members[ids[0]].entrant.team_name if len(ids) > 1 else "",
            ),
            event_age < LATELY,
        )
        for key, (event_age, ids) in latest.items()
    ]


def _only_rated(season: Season, people: QuerySet[Person]) -> list[Regular]:
    """Offer those of these people who are on a list of ratings, of the season or of one that it follows."""
    listed = sorted(ratings_by_season(lineage(season)).items())
    ratings = {pk: rating for _season, own in listed for pk, rating in own.items()}
    players = (
        NewPlayer(one.name, one.club, rating=ratings[pk], surname=one.surname, person_id=pk)
        for pk, one in people.in_bulk(ratings).items()
    )
    return [Regular(str(one.person_id), NewEntrant((entered_again(one),)), False) for one in players]


def _as_usually(member: Member, categories: Mapping[int, str]) -> NewPlayer:
    """Enter a member again with their present club and their last category, which one entry may lack."""
    club, category = member.person.club or member.club, categories.get(member.person_id, "")
    return replace(entered_again(as_new_player(member)), club=club, category=category)


def _sort_name(regular: Regular) -> tuple[str, str, str]:
    entrant = regular.entrant
    return fold_name(entrant.team_name or entrant.players[0].surname), fold_name(entrant.name), regular.key
