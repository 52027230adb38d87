from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0025_entries_before_a_renaming"),
    ]

    operations = [
        migrations.AddField(
            model_name="pairing",
            name="starter_is_unknown",
            field=models.BooleanField(default=False),
        ),
    ]
