import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_programs"),
    ]

    operations = [
        # The old column was last stamped as a pause or an outage began, which is from when time is now given back.
        migrations.RenameField(model_name="tournament", old_name="watched_at", new_name="timed_since"),
        migrations.AlterField(
            model_name="tournament",
            name="timed_since",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="When it was last paused, resumed or given a deadline."
            ),
        ),
    ]
