"""Moves the places and events of guests who were added to an account, and shows hosts' names for places in matches."""

from typing import Any

from django.db import migrations


def pass_to_accounts(apps: Any, schema_editor: Any) -> None:
    for tournament in apps.get_model("tournaments", "Tournament").objects.exclude(host__merged_into=None):
        tournament.host_id = tournament.host.merged_into_id
        tournament.save(update_fields=["host"])
    entries = apps.get_model("tournaments", "Entry").objects
    for entry in entries.exclude(player__merged_into=None).order_by("pk"):
        entry.player_id = entry.player.merged_into_id
        # Of two places, the account was shown the earlier.
        same = entries.filter(tournament=entry.tournament_id, player=entry.player_id)
        same.filter(pk__gt=entry.pk).update(attendance="given")
        if same.filter(pk__lt=entry.pk).exists():
            entry.attendance = "given"
        entry.save(update_fields=["player", "attendance"])


def show_names_in_matches(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games", "Match").objects
    for side in ("x", "o"):
        renamed = apps.get_model("tournaments", "Pairing").objects.filter(**{f"{side}__alias__gt": ""})
        for alias, *match_ids in renamed.values_list(f"{side}__alias", "match", "playoff"):
            matches.filter(pk__in=match_ids).update(**{f"alias_{side}": alias})


class Migration(migrations.Migration):
    dependencies = [("games", "0018_drop_met_at"), ("tournaments", "0005_places_given_up")]

    operations = [
        migrations.RunPython(pass_to_accounts, migrations.RunPython.noop),
        migrations.RunPython(show_names_in_matches, migrations.RunPython.noop),
    ]
