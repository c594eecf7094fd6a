from django.apps.registry import Apps
from django.db import migrations


def count_members_games_again(apps: Apps, schema_editor: object) -> None:
    """Have the games that rank counted afresh, which fills whichever tables the standings then need."""
    ranked = ("member", "deleted")
    matches = apps.get_model("games", "Match").objects.filter(
        mode="online", player_x__kind__in=ranked, player_o__kind__in=ranked
    )
    apps.get_model("games", "Game").objects.filter(match__in=matches, is_counted=True).update(is_counted=False)


class Migration(migrations.Migration):
    dependencies = [("games", "0018_drop_met_at")]

    operations = [
        migrations.DeleteModel("RankingDue"),
        migrations.DeleteModel("Ranking"),
        migrations.RunPython(count_members_games_again, count_members_games_again),
    ]
