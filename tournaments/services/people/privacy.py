"""Anonymising a person, wherever they are on the site: the one rewrite that the log allows."""

from collections.abc import Callable, Collection
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games import services as sheets
from games.models import Ruling
from tournaments.log_events import LogEvent
from tournaments.models import Application, Entrant, Festival, LogEntry, Pairing, Person, Result, Submission
from tournaments.names import PersonName, name_key, split_name
from tournaments.scrubbing import ERASED, Scrubber
from tournaments.selectors.entries import applicant, to_details
from tournaments.selectors.people import KnownPeople, Recognition
from tournaments.services.people.directory import changing_person, merge_people
from tournaments.services.photos.deciding import erase_photos_of
from tournaments.services.writing import Actor, Change, changing_festival
from tournaments.spreadsheets.records import NewEntrant

Scrub = Callable[[str], str]


def anonymise(actor: Actor, festival: Festival, person_id: int) -> None:
    """Erase a person's name and private details. Each tournament keeps its club, category and rating."""
    with changing_person(actor, festival, person_id) as (change, person):
        if person.is_anonymous:
            return
        _drop_applications(change, person)
        selves = _every_self(person)
        festivals = list(Festival.objects.filter(people__in=selves).distinct())
        names = {one.parts for one in selves} | _erase_edits(festivals, {one.pk for one in selves})
        _scrub_team_names(change, [person, *selves], Scrubber(names, ()))
        for known_in in festivals:
            _scrub_festival(known_in, selves, names)
        for one in selves:
            one.call(PersonName("", _("Anonymous %(number)s") % {"number": person.pk}))
            one.club = one.licence = one.email = one.phone = ""
            one.birth_year, one.is_anonymous = None, True
            one.save()
            change.renames(one)
        change.log(LogEvent.ENTRANT_ANONYMISED, players=[person.pk])


def anonymise_as(actor: Actor, festival: Festival, anonymous_id: int, returned_id: int) -> None:
    """Erase a name that came back, as by a file, and give its results to the one who was anonymised."""
    with changing_festival(actor, festival.pk):
        anonymise(actor, festival, returned_id)
        merge_people(actor, festival, anonymous_id, returned_id)
        kept = Person.objects.get(pk=anonymous_id)
        kept.doubles.update(name=kept.name, surname=kept.surname)


def erase_again(change: Change, festival: Festival, person: Person, names: set[PersonName]) -> None:
    """Erase the `names` that a file has brought back for someone who was anonymised."""
    selves = [person, *person.doubles.all()]
    names = names | _erase_edits([festival], {one.pk for one in selves})
    _scrub_team_names(change, selves, Scrubber(names, ()))
    _scrub_festival(festival, selves, names)


def _every_self(person: Person) -> list[Person]:
    """The person, their doubles, their stand-ins, and the entries of theirs that were removed or merged."""
    log = LogEntry.objects.filter(festival__people=person, code=LogEvent.ENTRANT_MERGED)
    entrants = list(person.memberships.values_list("entrant", flat=True))
    merged = {pk for entry in log.filter(values__entrant__in=entrants) for pk in entry.values["players"]}
    has_partner = Entrant.objects.filter(pk__in=entrants, members__place__gt=0).exists()
    unused = Person.objects.filter(festivals__people=person, memberships=None, merged_into=None)
    strays = [
        one
        for one in unused.exclude(different_from=person)
        if name_key(one.name) == name_key(person.name) or (one.pk in merged and not has_partner)
    ]
    selves = {person, *person.doubles.all(), *strays}
    while more := {*Person.objects.filter(Q(stand_in_for__in=selves) | Q(merged_into__in=selves))} - selves:
        selves |= more
    return [*selves]


def _drop_applications(change: Change, person: Person) -> None:
    """A sign-up names nobody yet, so it is theirs if accepting it would find them."""
    waiting = Application.objects.filter(
        tournament__festival__organisation=person.organisation_id, status__in=Application.OPEN
    )
    known = KnownPeople(person.organisation.people.filter(merged_into=None))
    for application in waiting.select_related("tournament"):
        applying = applicant(application)
        partners = [
            one for one in applying.players if known.recognise(one) != Recognition(person, is_sure=True)
        ]
        if len(partners) == len(applying.players):
            continue
        # A partner keeps their place in the order, alone.
        application.details = to_details(NewEntrant(tuple(partners))) if partners else {}
        application.status = application.status if partners else Application.Status.CANCELLED
        application.save()
        change.other_festivals.add(application.tournament.festival_id)


def _scrub_team_names(change: Change, selves: list[Person], scrub: Scrub) -> None:
    """In copies too, where a substitute has inherited the name."""
    theirs = Entrant.objects.filter(members__person__in=selves).exclude(team_name="")
    festivals = Festival.objects.filter(organisation=selves[0].organisation_id)
    festivals = Festival.objects.filter(Q(pk__in=festivals) | Q(rehearsal_of__in=festivals))
    named = Entrant.objects.filter(team_name__in=list(theirs.values_list("team_name", flat=True)))
    teams = named.filter(Q(tournament__festival__in=festivals) | Q(pk__in=theirs))
    change.other_festivals.update(teams.values_list("tournament__festival", flat=True))
    _rewrite(teams, "team_name", scrub)


def _erase_edits(festivals: Collection[Festival], ids: set[int]) -> set[PersonName]:
    """Erase what the log says was changed in their details, and return the names that they had."""
    names: set[PersonName] = set()
    for entry in LogEntry.objects.filter(festival__in=festivals, code=LogEvent.ENTRANT_EDITED):
        changes = entry.values["changes"]
        if set(entry.values["players"]) <= ids:
            names.update(map(split_name, changes.get("name", ())))
            entry.values["changes"] = dict.fromkeys(changes, (ERASED, ERASED))
            entry.save(update_fields=["values"])
    return names - {split_name(ERASED)}


def _scrub_festival(festival: Festival, selves: list[Person], names: set[PersonName]) -> None:
    others = {one.parts for one in festival.people.exclude(pk__in=[one.pk for one in selves])}
    staff = {split_name(name) for name in festival.staff.values_list("user__username", flat=True)}
    entrants = Entrant.objects.filter(tournament__festival=festival, members__person__in=selves)
    games = Pairing.objects.filter(round__tournament__festival=festival)
    own_games, scrub = games.filter(seats__entrant__in=entrants), Scrubber(names, others | staff)
    log = festival.log.all()
    entrants.update(note="")
    erase_photos_of(own_games)
    # With a namesake, the name is only known to be theirs in their own games.
    if {name_key(str(name)) for name in names} & {name_key(str(name)) for name in others}:
        games, log = own_games, log.filter(values__game__in=list(own_games.values_list("pk", flat=True)))
    else:
        _rewrite(festival.announcements.all(), "text", scrub)
        _rewrite(Entrant.objects.filter(tournament__festival=festival), "note", scrub)
    _rewrite(log, "reason", scrub)
    _rewrite(log, "values", lambda values: _scrubbed_values(values, scrub))
    _rewrite(Submission.objects.filter(pairing__in=games), "objection", scrub)
    held = Result.objects.filter(pairing__in=games).values("sheet")
    for ruling in Ruling.objects.filter(sheet__in=held).exclude(reason=""):
        sheets.reword_ruling(ruling, scrub(ruling.reason))


def _scrubbed_values(values: dict[str, Any], scrub: Scrub) -> dict[str, Any]:
    """Only an announcement and a team's name are free text. The rest is codes, words and user names."""
    clean = values | ({"text": scrub(values["text"])} if "text" in values else {})
    if team_names := values.get("changes", {}).get("team_name"):
        clean["changes"] = values["changes"] | {"team_name": [*map(scrub, team_names)]}
    return clean


def _rewrite(rows: QuerySet[Any], field: str, scrub: Callable[[Any], Any]) -> None:
    for row in rows:
        if (clean := scrub(getattr(row, field))) != getattr(row, field):
            setattr(row, field, clean)
            row.save(update_fields=[field])
