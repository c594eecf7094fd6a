from django.db import migrations, models

import games.models.player


class Migration(migrations.Migration):
    dependencies = [("games", "0015_clocks_that_wait")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="browser",
            field=models.CharField(
                db_index=True, default=games.models.player.new_browser_name, editable=False, max_length=32
            ),
        ),
        migrations.AddField(
            model_name="player",
            name="is_forgotten",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="block",
            name="browser",
            field=models.CharField(
                db_index=True, default="", help_text="Theirs as they were blocked. A member moves on.", max_length=32
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="match",
            name="alias_x",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="match",
            name="alias_o",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AddField(
            model_name="match",
            name="ends_after_game",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Whether the running game is its last, whatever was planned.",
            ),
        ),
    ]
