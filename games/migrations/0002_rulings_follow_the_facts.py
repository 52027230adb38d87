from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='ruling',
            name='declined',
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name='ruling',
            name='everywhere',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='ruling',
            name='was_refused',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='ruling',
            name='was_steal',
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name='scoresheet',
            name='has_outdated_rulings',
            field=models.BooleanField(default=False),
        ),
    ]
