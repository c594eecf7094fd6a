from django.apps.registry import Apps
from django.db import migrations, models


def name_sources(apps: Apps, schema_editor: object) -> None:
    """Work out where each stored match came from. Each line overrides those before it."""
    matches = apps.get_model("games", "Match").objects
    matches.filter(invited__isnull=False).update(source="challenge")
    matches.filter(mode="screen").update(source="screen")
    matches.filter(mode="computer").update(source="computer")
    matches.filter(given_moves__isnull=False).update(source="practice")
    matches.exclude(source_key="").update(source="tournament")


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_programs"),
    ]

    operations = [
        migrations.RenameField(model_name="match", old_name="event", new_name="source_key"),
        migrations.AlterField(
            model_name="match",
            name="source_key",
            field=models.CharField(
                blank=True,
                db_default="",
                help_text="Which one of that source, such as an event's code.",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="source",
            field=models.CharField(
                default="invitation", help_text="The name of the Source that it came from.", max_length=20
            ),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="game",
            name="time_lead",
            field=models.BigIntegerField(
                db_default=0, default=0, help_text="Where it counts, how many more ms X has used than O in the match."
            ),
        ),
        migrations.RunPython(name_sources, migrations.RunPython.noop),
    ]
