from collections import defaultdict
from typing import Any

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

from ._names_of_release_2 import fold_name, split_contact, split_name


def rows(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor, name: str) -> Any:
    return apps.get_model("tournaments", name).objects.using(schema_editor.connection.alias)


def found_organisations(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """One for the site, and one for each rehearsal."""
    festivals, organisations = (rows(apps, schema_editor, name) for name in ("Festival", "Organisation"))
    if (real := festivals.filter(is_rehearsal=False)).exists():
        real.update(organisation=organisations.create())
    for pk in list(festivals.filter(is_rehearsal=True).values_list("pk", flat=True)):
        festivals.filter(pk=pk).update(organisation=organisations.create())


def fill_members_and_categories(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Each tournament keeps the details that it showed. No two categories are merged."""
    places: dict[int, int] = defaultdict(int)
    categories: dict[tuple[int, str], str] = {}
    members = list(rows(apps, schema_editor, "Member").select_related("person", "entrant").order_by("pk"))
    for member in members:
        member.club, member.category, member.rating = member.person.club, member.person.category, member.person.rating
        member.place = places[member.entrant_id]
        places[member.entrant_id] += 1
        categories.setdefault((member.entrant.tournament_id, fold_name(member.category)), member.category)
        member.save()
    for tournament, name in rows(apps, schema_editor, "Prize").values_list("tournament", "category"):
        categories.setdefault((tournament, fold_name(name)), name)
    for (tournament, _folded), name in categories.items():
        if name:
            rows(apps, schema_editor, "Category").create(tournament_id=tournament, name=name)


def fill_people(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Players with the very same name, club and contact, who never met in a tournament, become one person."""
    members, festivals = (rows(apps, schema_editor, name) for name in ("Member", "Festival"))
    entered = defaultdict(set)
    for person, tournament in members.values_list("person", "entrant__tournament"):
        entered[person].add(tournament)
    firsts: dict[tuple[str, ...], list[Any]] = defaultdict(list)
    people = rows(apps, schema_editor, "Person").select_related("festival")
    for person in list(people.order_by("festival__is_rehearsal", "pk")):
        person.organisation_id = person.festival.organisation_id
        person.given_name, person.surname = split_name(person.name)
        person.email, person.phone = split_contact(person.contact)
        person.festivals.add(person.festival_id)
        alike = firsts[person.name, person.club, person.contact]
        if person.festival.is_rehearsal:
            if alike:
                person.stand_in_for = alike[0]
                festivals.filter(pk=person.festival_id).update(rehearsal_of=alike[0].festival_id)
        elif len(alike) == 1 and not entered[person.pk] & entered[alike[0].pk]:
            person.merged_into = first = alike[0]
            members.filter(person=person).update(person=first, merged_from=person)
            first.festivals.add(person.festival_id)
            entered[first.pk] |= entered[person.pk]
        else:
            alike.append(person)
        person.save()
    for values in rows(apps, schema_editor, "LogEntry").filter(code="entry.anonymised").values_list("values", flat=True):
        rows(apps, schema_editor, "Person").filter(pk__in=values["players"]).update(is_anonymous=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_entry_desk")]
    operations = [
        migrations.RunPython(found_organisations),
        migrations.RunPython(fill_members_and_categories),
        migrations.RunPython(fill_people),
    ]
