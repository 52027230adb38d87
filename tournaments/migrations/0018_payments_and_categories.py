"""Work out, for earlier entries, who paid before there was a fee, and whose category is their year's."""

from collections import defaultdict
from typing import Any

from django.db import migrations


def mark_payments_with_no_fee(apps: Any, schema_editor: Any) -> None:
    """A payment with no fee was stored as 0. A 0 that was typed on the entrant's page afterwards stays."""
    log = apps.get_model("tournaments", "LogEntry").objects.using(schema_editor.connection.alias)
    entrants = apps.get_model("tournaments", "Entrant").objects.using(schema_editor.connection.alias)
    nothing = entrants.filter(paid=0)
    people = defaultdict(set)
    for pk, tournament, person in nothing.values_list("pk", "tournament", "members__person"):
        people[tournament, person].add(pk)
    lines = log.filter(tournament__in=nothing.values("tournament"), code__in=["entry.paid", "entry.edited"])
    said: set[int] = set()
    for line in lines.order_by("pk"):
        if line.code == "entry.paid":
            said.add(line.values.get("entrant"))
        elif "paid" in line.values.get("changes", {}):
            for person in line.values.get("players", []):
                said -= people[line.tournament_id, person]
    for pk in said & set(nothing.values_list("pk", flat=True)):
        entrants.filter(pk=pk).update(paid=None, has_paid_the_fee=True)


def mark_derived_categories(apps: Any, schema_editor: Any) -> None:
    """Nothing says which were typed. One that is what the birth year gives is taken to come from it."""
    categories = apps.get_model("tournaments", "Category").objects.using(schema_editor.connection.alias)
    members = apps.get_model("tournaments", "Member").objects.using(schema_editor.connection.alias)
    by_age = defaultdict(list)
    for one in categories.exclude(born_from=None, born_until=None):
        by_age[one.tournament_id].append((one.born_from or 0, one.born_until or 9999, one.name))
    for tournament, spans in by_age.items():
        born = members.filter(entrant__tournament=tournament).exclude(person__birth_year=None)
        for pk, category, year in born.values_list("pk", "category", "person__birth_year"):
            fitting = [(last - first, name) for first, last, name in spans if first <= year <= last]
            if fitting and min(fitting)[1] == category:
                members.filter(pk=pk).update(is_category_derived=True)


def store_payments_as_sums(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects.using(schema_editor.connection.alias)
    entrants.filter(paid=None, has_paid_the_fee=True).update(paid=0)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0017_recheck_sheets_with_errors")]

    operations = [
        migrations.RunPython(mark_payments_with_no_fee, store_payments_as_sums),
        migrations.RunPython(mark_derived_categories, migrations.RunPython.noop),
    ]
