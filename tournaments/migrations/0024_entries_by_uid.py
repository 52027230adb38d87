"""Index `Member.uid`, by which a phone finds the entry that it remembers."""

from django.db import migrations, models

import tournaments.models.festival


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0023_sums_are_gone"),
    ]

    operations = [
        migrations.AlterField(
            model_name="member",
            name="uid",
            field=models.CharField(db_index=True, default=tournaments.models.festival.new_uid, max_length=32),
        ),
    ]
