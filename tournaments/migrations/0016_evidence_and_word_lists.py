"""Photos and live moves can keep the prizes open, and a tournament knows when its word list is missing."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def weigh_the_evidence(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    followed = apps.get_model("tournaments", "LiveGame").objects.using(database)
    followed.filter(is_on_stage=False).update(is_set_aside=True)
    # The upgrade works out again which tournaments are over.
    apps.get_model("tournaments", "Tournament").objects.using(database).filter(closed=False).update(is_over=None)


def note_missing_lists(apps: Any, schema_editor: Any) -> None:
    """A tournament whose log last loaded a list, and which has none, came from a file without it."""
    database = schema_editor.connection.alias
    log = apps.get_model("tournaments", "LogEntry").objects.using(database)
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(database)
    about_lists = log.filter(tournament=OuterRef("pk"), code__in=("words.uploaded", "words.removed"))
    last = Subquery(about_lists.order_by("-created_at", "-pk").values("code")[:1])
    tournaments.annotate(last=last).filter(word_list=None, last="words.uploaded").update(missing_word_list="?")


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
    dependencies = [("tournaments", "0015_release_3")]

    operations = [
        migrations.RunPython(weigh_the_evidence),
        migrations.RunPython(note_missing_lists),
        migrations.RunPython(read_damaged_photos_again),
    ]
