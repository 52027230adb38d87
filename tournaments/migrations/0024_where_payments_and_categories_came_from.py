from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0023_what_files_said"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="has_paid_the_fee",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_note_from_a_list",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="is_payment_from_a_list",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="is_category_derived",
            field=models.BooleanField(default=False),
        ),
    ]
