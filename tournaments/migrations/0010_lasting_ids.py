import secrets
from typing import Any

from django.db import migrations, models

from tournaments.models.festival import new_uid


def give_each_its_own(apps: Any, schema_editor: Any) -> None:
    for name in ("Tournament", "Member"):
        rows = apps.get_model("tournaments", name).objects.using(schema_editor.connection.alias)
        for pk in list(rows.values_list("pk", flat=True)):
            rows.filter(pk=pk).update(uid=secrets.token_hex(16))
    # PostgreSQL alters no table that has checks pending.
    schema_editor.connection.check_constraints(table_names=["tournaments_tournament", "tournaments_member"])


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0009_free_play")]

    operations = [
        migrations.AddField("logentry", "author_name", models.CharField(blank=True, max_length=150)),
        migrations.AddField("logentry", "is_overwritten", models.BooleanField(default=False)),
        migrations.AddField("member", "uid", models.CharField(default=new_uid, max_length=32)),
        migrations.AddField("tournament", "uid", models.CharField(default=new_uid, max_length=32)),
        migrations.RunPython(give_each_its_own, migrations.RunPython.noop),
        migrations.AlterField("tournament", "uid", models.CharField(default=new_uid, max_length=32, unique=True)),
    ]
