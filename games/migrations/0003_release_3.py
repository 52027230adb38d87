from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0002_rulings_follow_the_facts'),
    ]

    operations = [
        migrations.AddField(
            model_name='scoresheet',
            name='awaits_word_list',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='scoresheet',
            name='stored_tally',
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name='ruling',
            name='kind',
            field=models.CharField(choices=[('accept', 'Accept'), ('strike', 'Strike'), ('take-recomputed', 'Take Recomputed'), ('keep-signed', 'Keep Signed'), ('cancel-move', 'Cancel Move'), ('allow-move', 'Allow Move')], max_length=20),
        ),
        migrations.AddIndex(
            model_name='scoresheet',
            index=models.Index(models.F('id'), condition=models.Q(('stored_tally__isnull', True)), name='untallied_sheets'),
        ),
    ]
