import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0018_drop_met_at"),
        ("tournaments", "0004_clocks_that_wait"),
    ]

    operations = [
        migrations.RemoveConstraint(
            model_name="entry",
            name="one_entry_per_player",
        ),
        migrations.AlterField(
            model_name="entry",
            name="attendance",
            field=models.CharField(
                choices=[
                    ("present", "in"),
                    ("absent", "absent"),
                    ("left", "left"),
                    ("removed", "removed"),
                    ("given", "given up"),
                ],
                default="present",
                max_length=7,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="tournament",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="entries", to="tournaments.tournament"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("attendance", "given"), _negated=True),
                fields=("tournament", "player"),
                name="one_place_per_player",
            ),
        ),
    ]
