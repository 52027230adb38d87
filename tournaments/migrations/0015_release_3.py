import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('tournaments', '0014_times_of_the_finals'),
    ]

    operations = [
        migrations.AddField(
            model_name='application',
            name='former_players',
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name='application',
            name='person',
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='tournaments.person'),
        ),
        migrations.AddField(
            model_name='entrant',
            name='has_paid_the_fee',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='entrant',
            name='is_note_from_a_list',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='entrant',
            name='is_payment_from_a_list',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='livegame',
            name='is_set_aside',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='member',
            name='differences',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='member',
            name='filed',
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name='member',
            name='is_category_derived',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='member',
            name='rating_source',
            field=models.CharField(choices=[('typed', 'Typed'), ('recalled', 'Recalled'), ('season', 'Season'), ('taken', 'Taken')], default='typed', max_length=10),
        ),
        migrations.AddField(
            model_name='pairing',
            name='doubt_elsewhere',
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='person',
            name='folded_name',
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name='person',
            name='lookup_keys',
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name='person',
            name='replacements',
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name='tournament',
            name='missing_word_list',
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name='tournament',
            name='photos_elsewhere',
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name='prize',
            name='kind',
            field=models.CharField(choices=[('place', 'Place'), ('best-game', 'Best game'), ('nine-letter-words', 'Most 9-letter words'), ('jarnacs', 'Most Jarnacs'), ('club', 'Best club')], default='place', max_length=20, verbose_name='Awarded for'),
        ),
        migrations.CreateModel(
            name='Leftover',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('places', models.JSONField(default=list)),
                ('marks', models.JSONField(default=list)),
                ('festival', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='leftovers', to='tournaments.festival')),
                ('person', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='leftovers', to='tournaments.person')),
            ],
            options={
                'ordering': ['id'],
            },
        ),
    ]
