"""How long a tournament waits between rounds, above all for players who are away."""

from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from games.tournaments.formats import pairing as draws
from games.tournaments.models import Format, Grounds, Tournament
from games.tournaments.pace import Pace
from games.tournaments.queries import Table


def before_next_round(table: Table) -> timedelta:
    tournament = table.tournament
    if is_held_up_by_absences(table):
        return time_to_return(tournament)
    played = [fixture.pairing for fixture in table.in_round(tournament.round) if fixture.games]
    if not played:
        return timedelta()  # It was all walkovers, so there is nothing to rest from.
    available, away = _attendance(table)
    if tournament.is_live:
        is_deserted = len(available) < 2 <= len(away)
        return time_to_return(tournament) if is_deserted else _pace().countdown
    has_new_absentees = away and any(pairing.grounds == Grounds.FORFEIT for pairing in played)
    return time_to_return(tournament) if has_new_absentees else timedelta()


def is_held_up_by_absences(table: Table) -> bool:
    """Return whether a Swiss has no next round as it stands, but would have if those who are away came back."""
    available, away = _attendance(table)
    if table.tournament.format != Format.SWISS or not away or draws.can_draw_swiss(available, table.results):
        return False
    all_or_one = [away, *([each] for each in away)]
    return any(draws.can_draw_swiss(available + back, table.results) for back in all_or_one)


def _attendance(table: Table) -> tuple[list[int], list[int]]:
    """Return the ids of the entries that can play, and of those that could come back. In a knockout nobody can."""
    entries = [entry for entry in table.entries.values() if not entry.is_out]
    can_return = table.tournament.format != Format.KNOCKOUT
    available = [entry.pk for entry in entries if entry.is_available]
    return available, [entry.pk for entry in entries if can_return and not entry.is_available]


def time_to_return(tournament: Tournament) -> timedelta:
    return _pace().to_return if tournament.is_live else _pace().to_return_to_a_league


def _pace() -> Pace:
    pace: Pace = settings.TOURNAMENT_PACE
    return pace


def stop_waiting_for_returns(tournament: Tournament) -> None:
    """Cut a live event's wait for absent players down to a countdown, if the last of them is back."""
    if tournament.next_round_at and tournament.is_live and not tournament.is_paused:
        _available, away = _attendance(Table(tournament))
        if not away:
            tournament.next_round_at = min(tournament.next_round_at, timezone.now() + _pace().countdown)
