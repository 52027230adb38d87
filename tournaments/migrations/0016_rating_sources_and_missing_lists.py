from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0015_club_prizes_and_evidence")]

    operations = [
        migrations.AddField(
            model_name="member",
            name="rating_source",
            field=models.CharField(
                choices=[("typed", "Typed"), ("recalled", "Recalled"), ("season", "Season"), ("taken", "Taken")],
                default="typed",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="missing_word_list",
            field=models.CharField(blank=True, max_length=64),
        ),
    ]
