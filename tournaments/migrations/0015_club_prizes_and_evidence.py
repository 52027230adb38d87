"""A prize can go to a club, and photos and live moves can keep the prizes open."""

from typing import Any

from django.db import migrations, models


def weigh_the_evidence(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    followed = apps.get_model("tournaments", "LiveGame").objects.using(database)
    followed.filter(is_on_stage=False).update(is_set_aside=True)
    # The upgrade works out again which tournaments are over.
    apps.get_model("tournaments", "Tournament").objects.using(database).filter(closed=False).update(is_over=None)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0014_times_of_the_finals")]
    operations = [
        migrations.AddField("livegame", "is_set_aside", models.BooleanField(default=False)),
        migrations.AlterField(
            "prize",
            "kind",
            models.CharField(
                choices=[
                    ("place", "Place"),
                    ("best-game", "Best game"),
                    ("nine-letter-words", "Most 9-letter words"),
                    ("jarnacs", "Most Jarnacs"),
                    ("club", "Best club"),
                ],
                default="place",
                max_length=20,
                verbose_name="Awarded for",
            ),
        ),
        migrations.RunPython(weigh_the_evidence),
    ]
