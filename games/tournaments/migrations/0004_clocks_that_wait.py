from django.apps.registry import Apps
from django.db import migrations

SECONDS_TO_ARRIVE = 20


def give_time_to_arrive(apps: Apps, schema_editor: object) -> None:
    """Let the matches of live events that are under way wait for their players, as new ones do."""
    live = apps.get_model("tournaments", "Tournament").objects.filter(phase="running", round_days=None)
    matches = apps.get_model("games", "Match").objects.filter(source="tournament", status="playing")
    matches.filter(source_key__in=live.values("code")).update(seconds_to_arrive=SECONDS_TO_ARRIVE)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_clocks_that_wait"),
        ("tournaments", "0003_timed_since"),
    ]

    operations = [
        migrations.RemoveField(model_name="pairing", name="o_came"),
        migrations.RemoveField(model_name="pairing", name="x_came"),
        migrations.RunPython(give_time_to_arrive, migrations.RunPython.noop),
    ]
