import django.db.models.deletion
import tournaments.models.festival
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('seasons', '0002_mark_seeded_ratings'),
    ]

    operations = [
        migrations.CreateModel(
            name='RatingCheckpoint',
            fields=[
                ('season', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='+', serialize=False, to='seasons.season')),
                ('events', models.PositiveIntegerField()),
                ('digest', models.CharField(max_length=64)),
                ('first_ratings', models.JSONField()),
                ('pool', models.JSONField()),
            ],
        ),
        migrations.AddField(
            model_name='event',
            name='revision',
            field=models.CharField(default=tournaments.models.festival.new_revision, max_length=24),
        ),
        migrations.DeleteModel(
            name='SeededRating',
        ),
    ]
