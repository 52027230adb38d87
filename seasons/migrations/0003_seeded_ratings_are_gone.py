from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("seasons", "0002_mark_seeded_ratings")]

    operations = [migrations.DeleteModel(name="SeededRating")]
