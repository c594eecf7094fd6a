import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_single_use_links"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="scorebook",
            name="revision",
        ),
        migrations.AddField(
            model_name="game",
            name="ending_unseen_by",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="Who has yet to see that this game, or the one before, was lost on time.",
                max_length=2,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="timed_out",
            field=models.CharField(
                blank=True,
                choices=[("X", "X"), ("O", "O")],
                db_default="",
                default="",
                help_text="Who lost that one.",
                max_length=1,
            ),
        ),
        migrations.AddField(
            model_name="game",
            name="unseen_by",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="With a quick clock, who has yet to have its board in view.",
                max_length=2,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="host_is_at",
            field=models.ForeignKey(
                blank=True,
                help_text="For an invitation to anyone, the match against the computer that its host plays meanwhile.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="moved_to",
            field=models.CharField(
                blank=True,
                db_default="",
                default="",
                help_text="For an invitation to anyone, the code of the one that its host took instead.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="seconds_to_arrive",
            field=models.PositiveIntegerField(
                db_default=0,
                default=0,
                help_text="How long a quick clock waits for a player to see a game. 0 is without end.",
            ),
        ),
    ]
