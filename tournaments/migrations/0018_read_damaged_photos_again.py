from typing import Any

from django.db import migrations


def read_damaged_photos_again(apps: Any, schema_editor: Any) -> None:
    """A stored photo was decoded as it came. It was called damaged only if its reading was cut short."""
    database = schema_editor.connection.alias
    photos = apps.get_model("tournaments", "Photo").objects.using(database)
    jobs = apps.get_model("tournaments", "Job").objects.using(database)
    damaged = photos.filter(state="unread", problem="damaged")
    for tournament_id in set(damaged.values_list("tournament", flat=True)):
        jobs.create(tournament_id=tournament_id, kind="photos")
    damaged.update(state="waiting", problem="", attempts=0)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0017_note_missing_lists")]

    operations = [migrations.RunPython(read_damaged_photos_again, migrations.RunPython.noop)]
