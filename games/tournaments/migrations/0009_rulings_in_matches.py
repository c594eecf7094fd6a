"""Has the matches of pairings that were ruled on say so, and playoffs say that time decides a level one."""

from typing import Any

from django.db import migrations


def show_rulings_in_matches(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    ruled = apps.get_model("tournaments", "Pairing").objects.exclude(ruling="").exclude(grounds="unplayed")
    for outcome, grounds, *match_ids in ruled.exclude(match=None).values_list("ruling", "grounds", "match", "playoff"):
        matches.filter(pk__in=match_ids).update(ruling=[outcome, grounds, [0, 0]])


def let_time_decide_playoffs(apps: Any, schema_editor: Any) -> None:
    for pairing in apps.get_model("tournaments", "Pairing").objects.filter(ruling="").exclude(playoff=None):
        lead = pairing.match.games.latest("number").time_lead
        pairing.playoff.ruling = ["quicker", "", [max(0, lead), max(0, -lead)]]
        pairing.playoff.save(update_fields=["ruling"])


class Migration(migrations.Migration):
    dependencies = [("games", "0023_rulings_and_personas"), ("tournaments", "0008_names_and_organisers")]

    operations = [
        migrations.RunPython(show_rulings_in_matches, migrations.RunPython.noop),
        migrations.RunPython(let_time_decide_playoffs, migrations.RunPython.noop),
    ]
