from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import Q


def mark_latecomers(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Nobody is owed a round that they missed, unless the log says that their table was freed in it."""
    alias = schema_editor.connection.alias
    Entrant, LogEntry, Round, Seat = (
        apps.get_model("tournaments", name).objects.using(alias) for name in ("Entrant", "LogEntry", "Round", "Seat")
    )
    accounted_for = set(Seat.values_list("entrant", "round__number"))
    for values in LogEntry.filter(code="round.table-freed").values_list("values", flat=True):
        accounted_for |= {(values.get(side), values.get("round")) for side in ("entrant", "other")}
    for round_ in Round.filter(published=True, stage="qualifying").order_by("number"):
        entrants = Entrant.filter(tournament=round_.tournament_id).values_list("pk", flat=True)
        missed = [pk for pk in entrants if (pk, round_.number) not in accounted_for]
        Entrant.filter(pk__in=missed).update(first_round=round_.number + 1)


def ask_for_rechecks(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """Only a recheck can tell which rulings are outdated, and it changes no result."""
    alias = schema_editor.connection.alias
    Job, Tournament = (apps.get_model("tournaments", name) for name in ("Job", "Tournament"))
    concerned = Q(word_list__isnull=False) | Q(rounds__pairings__results__sheet__rulings__isnull=False)
    for pk in Tournament.objects.using(alias).filter(concerned).values_list("pk", flat=True).distinct():
        Job.objects.using(alias).create(tournament_id=pk, kind="recheck")


class Migration(migrations.Migration):
    dependencies = [("games", "0002_rulings_follow_the_facts"), ("tournaments", "0002_open_matters")]
    operations = [
        migrations.RunPython(mark_latecomers, migrations.RunPython.noop),
        migrations.RunPython(ask_for_rechecks, migrations.RunPython.noop),
    ]
