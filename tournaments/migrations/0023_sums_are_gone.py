"""Drop the columns that the payments replace. PostgreSQL wants this apart from the rewriting of rows."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0022_payments")]

    operations = [
        migrations.RemoveField(
            model_name="entrant",
            name="has_paid_the_fee",
        ),
        migrations.RemoveField(
            model_name="entrant",
            name="is_payment_from_a_list",
        ),
        migrations.RemoveField(
            model_name="entrant",
            name="paid",
        ),
    ]
