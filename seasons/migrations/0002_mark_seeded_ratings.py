from typing import Any

from django.db import migrations
from django.db.models import F


def mark_seeded_ratings(apps: Any, schema_editor: Any) -> None:
    """A rating that a season wrote, and that nobody has changed since, is not a typed one."""
    database = schema_editor.connection.alias
    seeded = apps.get_model("seasons", "SeededRating").objects.using(database).filter(rating=F("member__rating"))
    members = apps.get_model("tournaments", "Member").objects.using(database)
    members.filter(pk__in=seeded.values("member")).update(rating_source="season")


def renew_summaries(apps: Any, schema_editor: Any) -> None:
    """The upgrade sums up again each tournament whose `is_over` is null."""
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(schema_editor.connection.alias)
    tournaments.filter(season_events__isnull=False).update(is_over=None)


class Migration(migrations.Migration):
    dependencies = [("seasons", "0001_initial"), ("tournaments", "0015_release_3")]

    operations = [
        migrations.RunPython(mark_seeded_ratings, migrations.RunPython.noop),
        migrations.RunPython(renew_summaries, migrations.RunPython.noop),
    ]
