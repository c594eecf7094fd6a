import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import games.models.names


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_clock_stamp"),
    ]

    operations = [
        migrations.CreateModel(
            name="Submission",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("browser", models.CharField(help_text="Only this browser is given the cookies.", max_length=64)),
                ("changed_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                (
                    "status",
                    models.PositiveSmallIntegerField(
                        help_text="Empty while the first press is being handled.", null=True
                    ),
                ),
                ("location", models.TextField(blank=True)),
                ("cookies", models.JSONField(default=list)),
                ("page", models.TextField(blank=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="game",
            name="declined",
            field=models.CharField(blank=True, help_text="The offers declined since the last move.", max_length=40),
        ),
        migrations.AddField(
            model_name="match",
            name="ended_by",
            field=models.CharField(
                blank=True, choices=[("X", "X"), ("O", "O")], max_length=1, verbose_name="ended early by"
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="lent_seats",
            field=models.JSONField(blank=True, default=dict, help_text="The marks that other devices may play."),
        ),
        migrations.AddField(
            model_name="player",
            name="merged_into",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="merged_guests",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="user",
            name="username",
            field=models.CharField(
                error_messages={"unique": "A user with that username already exists."},
                help_text="Letters of any script, digits and @ . + - _",
                max_length=150,
                unique=True,
                validators=[games.models.names.validate_username],
                verbose_name="username",
            ),
        ),
    ]
