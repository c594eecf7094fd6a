"""A place has one name. The table says which, and its matches carry that to boards, replays, lists and alerts."""

from games.models import Match
from games.services.matches import set_aliases
from games.tournaments.queries import Table


def show_in_matches(table: Table) -> None:
    """Have every match of a tournament call its players what the table does. The caller holds its lock."""
    # A player's own name needs no alias, and "Deleted player" is for each reader's language.
    aliases = {
        pk: table.names[pk]
        for pk, entry in table.entries.items()
        if entry.alias or (entry.player.has_own_name and table.names[pk] != entry.player.name)
    }
    wanted: dict[int, tuple[str, str]] = {}
    for x, o, *match_ids in table.tournament.pairings.values_list("x", "o", "match", "playoff"):
        wanted |= dict.fromkeys(filter(None, match_ids), (aliases.get(x, ""), aliases.get(o, "")))
    shown = Match.objects.filter(pk__in=wanted).order_by("pk").values_list("pk", "alias_x", "alias_o")
    for match_id, *its_aliases in shown:
        x_alias, o_alias = wanted[match_id]
        if its_aliases != [x_alias, o_alias]:
            set_aliases(match_id, x=x_alias, o=o_alias)
