from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def note_missing_lists(apps: Any, schema_editor: Any) -> None:
    """A tournament whose log last loaded a list, and which has none, came from a file without it."""
    database = schema_editor.connection.alias
    log = apps.get_model("tournaments", "LogEntry").objects.using(database)
    tournaments = apps.get_model("tournaments", "Tournament").objects.using(database)
    about_lists = log.filter(tournament=OuterRef("pk"), code__in=("words.uploaded", "words.removed"))
    last = Subquery(about_lists.order_by("-created_at", "-pk").values("code")[:1])
    tournaments.annotate(last=last).filter(word_list=None, last="words.uploaded").update(missing_word_list="?")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0016_rating_sources_and_missing_lists")]

    operations = [migrations.RunPython(note_missing_lists, migrations.RunPython.noop)]
