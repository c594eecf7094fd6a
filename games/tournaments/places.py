"""Passing a place from one player to another. Nobody has two in one tournament, so one may have to give way."""

from django.db.models import Q

from games.models import Kind, Match, Player, SingleUseLink
from games.refusals import Reason, require
from games.rules import Mark
from games.services import links, seats
from games.tournaments import names, pairings, running
from games.tournaments.models import OUT, Attendance, Entry, Pairing, Phase, Tournament
from games.tournaments.queries import Table, entries_in, entry_in
from games.tournaments.running import changing


def pass_place(entry: Entry, *, link: SingleUseLink, to: Player) -> None:
    """Spend a link, and give a place to another player, with its name and its games. One that they had gives way."""
    with changing(entry.tournament_id) as tournament:
        links.spend(link)
        require(tournament.entries.filter(pk=entry.pk).exclude(attendance__in=OUT).exists(), Reason.LINK_SPENT)
        entry.refresh_from_db()
        if (second := entry_in(tournament, to)) and second != entry:
            give_up(tournament, second)
        if not entry.alias and entry.player.name != to.name:
            entry.alias = entry.player.name
        entry.player = to
        entry.attendance = Attendance.PRESENT
        entry.save()
        _pass_seats(entry)
        names.show_in_matches(Table(tournament))


def merge_places(tournament_id: int, guest: Player, into: Player) -> None:
    """Give a guest's place to the player that they turn out to be. Of two places, the one with more to lose stays."""
    with changing(tournament_id) as tournament:
        held = entries_in(tournament, [guest, into])
        if len(held) > 1:
            kept, second = sorted(held, key=_least_to_lose_last)
            if second.attendance == Attendance.PRESENT and kept.attendance not in OUT:
                tournament.entries.filter(pk=kept.pk).update(attendance=Attendance.PRESENT)
            give_up(tournament, second)
        tournament.entries.filter(player=guest).update(player=into)


def give_up(tournament: Tournament, entry: Entry) -> None:
    """Take a place out of a tournament, whose lock the caller holds. Its results stand."""
    row = tournament.entries.filter(pk=entry.pk)
    if tournament.phase == Phase.OPEN and row.filter(alias=""):
        row.delete()  # It has nothing to keep.
        return
    row.update(attendance=Attendance.GIVEN_UP)
    pairings.forfeit_open_pairings(entry)
    running.move_on(tournament)


def _least_to_lose_last(entry: Entry) -> tuple[bool, bool, int]:
    has_played = Pairing.objects.filter(Q(x=entry) | Q(o=entry)).exists()
    return entry.attendance == Attendance.REMOVED, not has_played, entry.pk


def _pass_seats(entry: Entry) -> None:
    """Seat a place's player in its matches. A member keeps those that are over, since they count in the standings."""
    for pairing in Pairing.objects.filter(Q(x=entry) | Q(o=entry)).order_by("pk"):
        mark = Mark.X if pairing.x_id == entry.pk else Mark.O
        for match in Match.objects.filter(pk__in=[pairing.match_id, pairing.playoff_id]).order_by("pk"):
            seated = match.player(mark)
            may_move = not pairing.is_over or (seated and seated.kind == Kind.GUEST)
            if may_move and entry.player not in (match.player_x, match.player_o):
                seats.give_seat(match_id=match.pk, mark=mark, player=entry.player)
