"""What a tournament's pages follow."""

from collections.abc import Collection

from django.db.models import F, Sum
from django.urls import reverse
from django.utils.html import format_html

from games.models import Game
from games.queries.scores import score_book
from games.tournaments.models import Entry, Phase, Tournament
from games.tournaments.queries import matches_being_played
from games.tournaments.running import subject_of
from games.web import live

# Marks a visit that the player did not make themselves, which says nothing of whether they are back.
AUTOMATIC = "auto"


def _tables(ids: Collection[str]) -> dict[str, str]:
    corrections = score_book().corrections
    versions = Tournament.objects.filter(pk__in=ids).values_list("pk", "version")
    return {str(pk): f"{version}.{corrections}" for pk, version in versions}


def _phases(ids: Collection[str]) -> dict[str, str]:
    return {str(each.pk): _phase(each) for each in Tournament.objects.filter(pk__in=ids)}


def _phase(tournament: Tournament) -> str:
    facts = [tournament.phase, tournament.is_paused, tournament.takes_players, tournament.takes_programs]
    return " ".join(map(str, [*facts, tournament.host_id, tournament.is_live or tournament.round]))


def _boards(ids: Collection[str]) -> dict[str, str]:
    stamps = _tables(ids)
    for tournament in Tournament.objects.filter(pk__in=ids):
        playing = tournament.pairings.filter(is_over=False)
        games = Game.objects.filter(match__in=[pairing.current_match_id for pairing in playing])
        stamps[str(tournament.pk)] += f".{games.aggregate(moves=Sum(F('version')))['moves']}"
    return stamps


def _places(arguments: Collection[str]) -> dict[str, str]:
    """The stamp is the address where a player should now be, so that a round's start costs no extra request."""
    entry_ids = {int(argument.split(",")[1]): argument for argument in arguments}
    playing, stamps = matches_being_played(entry_ids), {}
    rows = Entry.objects.filter(pk__in=entry_ids).values_list("pk", "tournament__code", "attendance", "player")
    for pk, code, attendance, player in rows:
        at_the_table = f"{reverse('tournament', args=[code])}?{AUTOMATIC}={attendance}-{player}"
        stamps[entry_ids[pk]] = reverse("match", args=[playing[pk]]) if pk in playing else at_the_table
    return stamps


def _interest(argument: str) -> live.Interest:
    return live.Interest([subject_of(argument.split(",")[0])])


def following_place(tournament: Tournament, entry: Entry | None) -> str:
    """An element that takes a player of a live event to their next game, or back to the table."""
    if entry is None or not tournament.is_live or tournament.phase == Phase.FINISHED:
        return ""
    return format_html("<span data-leads {} hidden></span>", live.following(f"place:{tournament.pk},{entry.pk}"))


TOPICS = {
    "place": live.TopicKind(_places, 2, _interest),
    "phase": live.TopicKind(_phases, 2, _interest),
    # Results come in bursts, and everyone fetches each change. So these wait for their turn.
    "table": live.TopicKind(_tables, 1),
    "boards": live.TopicKind(_boards, 0.7),
}
