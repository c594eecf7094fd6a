import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_lend_seats_from_sessions"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="match",
            name="match_pair",
        ),
        migrations.AddField(
            model_name="game",
            name="follows_tie",
            field=models.BooleanField(default=False, help_text="Whether these players' last game was a tie."),
        ),
        migrations.AddField(
            model_name="game",
            name="offer_board",
            field=models.CharField(blank=True, help_text="Another board, proposed for the rematch.", max_length=12),
        ),
        migrations.AddField(
            model_name="match",
            name="variant",
            field=models.CharField(
                choices=[
                    ("classic", "Classic"),
                    ("ultimate", "Ultimate"),
                    ("vanishing", "Vanishing"),
                    ("misere", "Misère"),
                ],
                default="classic",
                max_length=12,
                verbose_name="variant",
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="met_at",
            field=models.ForeignKey(
                blank=True,
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.player",
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="declined",
            field=models.TextField(blank=True, help_text="The offers declined since the last move."),
        ),
        migrations.AlterField(
            model_name="game",
            name="ending",
            field=models.CharField(
                blank=True,
                choices=[
                    ("line", "Line"),
                    ("full", "Full board"),
                    ("repetition", "Repetition"),
                    ("limit", "Move limit"),
                    ("resignation", "Resignation"),
                    ("agreement", "Agreement"),
                    ("time", "Out of time"),
                    ("adjudicated", "Adjudicated"),
                    ("unscored", "Left unscored"),
                ],
                max_length=11,
                verbose_name="ending",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                fields=["player_x", "player_o", "mode", "variant", "size", "win_length"], name="match_pair"
            ),
        ),
    ]
