from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def keep_the_names_shown(apps: Any, schema_editor: Any) -> None:
    """A festival with several tournaments, or none, was already shown under its own name."""
    festivals = apps.get_model("tournaments", "Festival").objects.using(schema_editor.connection.alias)
    named = festivals.annotate(count=models.Count("tournaments")).exclude(count=1)
    festivals.filter(pk__in=named.values("pk")).update(has_own_name=True)


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0020_current_results"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="festival",
            name="has_own_name",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="invitation",
            name="is_for_a_volunteer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ceremony_turn",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_in_festival_ceremony",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="skips_festival_ceremony",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Volunteer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="volunteer",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunPython(keep_the_names_shown, migrations.RunPython.noop),
    ]
