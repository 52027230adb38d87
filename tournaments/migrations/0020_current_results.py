"""Rename `Result.live` in Python alone. Its column and its constraint stay as they are."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0019_rows_of_release_1")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RemoveConstraint("result", "one_live_result"),
                migrations.RenameField("result", "live", "is_current"),
                migrations.AlterField(
                    "result", "is_current", models.BooleanField(db_column="live", default=True)
                ),
                migrations.AddConstraint(
                    "result",
                    models.UniqueConstraint(
                        condition=models.Q(is_current=True), fields=("pairing",), name="one_live_result"
                    ),
                ),
            ]
        )
    ]
