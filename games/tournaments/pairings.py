"""One pairing, from its first game to its result. The caller holds its tournament's lock."""

from dataclasses import replace

from django.conf import settings
from django.db.models import Q

from games.models import Ending, Match
from games.models.ruling import QUICKER, Ruling, TimeUsed
from games.queries.matches import load_snapshot
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services import counting, transitions
from games.services.commit import change
from games.services.matches import close_match, rule_on_match
from games.services.starting import Opening, Seating, start_match
from games.tournaments import names
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import Attendance, Entry, Format, Grounds, Pairing, Tournament
from games.tournaments.queries import Table
from games.tournaments.source import TOURNAMENT
from games.web.forms import DAY

PLAYOFF_GAMES = 2
# A crowd's pages take longer to load.
PLAYERS_SERVED_A_SECOND = 8


def begin(tournament: Tournament, pairing: Pairing, *, crowd: int) -> None:
    """Give a new pairing its match, or else its result. The caller saves it."""
    x = pairing.x
    o = pairing.o
    is_knockout = tournament.format == Format.KNOCKOUT
    # Missing one round of a knockout is final, so there whoever was absent gets their chance to turn up.
    can_play = {
        mark: entry.is_available or (is_knockout and entry.attendance == Attendance.ABSENT and not entry.is_out)
        for mark, entry in ((Mark.X, x), (Mark.O, o))
        if entry
    }
    if x is None or o is None:
        is_worth_it = x and tournament.format != Format.ROUND_ROBIN and not x.is_out
        _note_ruling(pairing, PairingOutcome.X if is_worth_it else PairingOutcome.NEITHER, Grounds.BYE)
    elif all(can_play.values()):
        pairing.match = _start(tournament, x, o, tournament.games_planned, Opening(), crowd)
    else:
        came = [PairingOutcome(mark) for mark in Mark if can_play[mark]]
        _note_ruling(pairing, came[0] if came else PairingOutcome.NEITHER, Grounds.FORFEIT)


def follow(tournament: Tournament, pairing: Pairing, snapshot: Snapshot) -> None:
    """Go on from a pairing's game that has ended: to its next game, a playoff, or its result."""
    entries = {Mark.X: pairing.x, Mark.O: pairing.o}
    missing = _who_is_missing(pairing, snapshot)
    _note_absence(pairing, missing)
    out = {mark for mark, entry in entries.items() if entry and entry.is_out}
    is_level = snapshot.score.leader is None
    needs_playoff = tournament.format == Format.KNOCKOUT and is_level and not pairing.playoff_id
    is_cut_short = snapshot.games_left or needs_playoff or snapshot.game.number == 1
    if forfeiting := (out | missing if is_cut_short else set()):
        _forfeit(pairing, snapshot, forfeiting)
    elif snapshot.is_between_games:
        change(snapshot.match.id, lambda now: transitions.next_game(now) if now.is_between_games else now)
    elif needs_playoff and pairing.x and pairing.o:
        opening = Opening(snapshot.position.first.other, ruling=Ruling(QUICKER, time_used=snapshot.time_used))
        pairing.playoff = _start(tournament, pairing.x, pairing.o, PLAYOFF_GAMES, opening, 0)
        pairing.save()
        names.show_in_matches(Table(tournament))
    else:
        pairing.is_over = True
        pairing.save()


def settle_at_deadline(tournament: Tournament, pairing: Pairing, snapshot: Snapshot) -> None:
    """Decide a pairing at its round's deadline. Unfinished games go to whoever has kept the other waiting less."""
    never_moved = {snapshot.mover} if snapshot.mover and not snapshot.has_moved(snapshot.mover) else set()
    missing = never_moved | _who_is_missing(pairing, snapshot)
    if missing and snapshot.game.number == 1:
        _note_absence(pairing, missing)
        _forfeit(pairing, snapshot, missing)
        return
    quicker = TimeUsed.of(lead=transitions.time_lead_now(snapshot), total=0).quicker
    leader = snapshot.score.after(quicker, times=snapshot.games_left).leader
    winner = leader or (quicker if tournament.format == Format.KNOCKOUT else None)
    rule(pairing, PairingOutcome(winner) if winner else PairingOutcome.LEVEL, Grounds.DEADLINE)


def rule(pairing: Pairing, outcome: PairingOutcome, grounds: Grounds) -> None:
    """End a pairing with this result, whatever its games say. Its matches carry that to boards, replays and lists."""
    for match_id in filter(None, (pairing.match_id, pairing.playoff_id)):
        if grounds == Grounds.UNPLAYED:
            close_match(match_id)
        else:
            rule_on_match(match_id, Ruling(outcome.value, grounds.value))
    _note_ruling(pairing, outcome, grounds)
    pairing.save()


def follow_correction(tournament: Tournament) -> None:
    """Keep each playoff's board true to the bracket, which also counts the games before it."""
    for fixture in Table(tournament).fixtures:
        pairing = fixture.pairing
        if pairing.playoff_id and pairing.match_id and not pairing.ruling:
            before = load_snapshot(pairing.match_id)
            if before.score.leader is None:
                _set_ruling(pairing.playoff_id, Ruling(QUICKER, time_used=before.time_used))
            elif pairing.is_over:
                _set_ruling(pairing.playoff_id, Ruling(fixture.result.outcome.value, Grounds.CORRECTION.value))


def _set_ruling(match_id: int, ruling: Ruling) -> None:
    change(match_id, lambda now: now if now.match.ruling == ruling else now.with_match(ruling=ruling))


def forfeit_open_pairings(*entries: Entry) -> None:
    """Have these entries lose what they are playing. Where two of them meet, both do."""
    ids = {entry.pk for entry in entries}
    for pairing in Pairing.objects.filter(Q(x__in=ids) | Q(o__in=ids), is_over=False).order_by("pk"):
        if {pairing.x_id, pairing.o_id} <= ids:
            outcome = PairingOutcome.NEITHER
        else:
            outcome = PairingOutcome.O if pairing.x_id in ids else PairingOutcome.X
        rule(pairing, outcome, Grounds.FORFEIT)


def _note_ruling(pairing: Pairing, outcome: PairingOutcome, grounds: Grounds) -> None:
    pairing.is_over = True
    pairing.ruling = outcome
    pairing.grounds = grounds


def _note_absence(pairing: Pairing, marks: set[Mark]) -> None:
    entries = Entry.objects.filter(pk__in=[pairing.x_id if mark is Mark.X else pairing.o_id for mark in marks])
    entries.filter(attendance=Attendance.PRESENT).update(attendance=Attendance.ABSENT)


def _start(tournament: Tournament, x: Entry, o: Entry, games: int, opening: Opening, crowd: int) -> Match:
    terms = tournament.terms._replace(games_planned=games)
    opening = replace(opening, seconds_to_arrive=_seconds_to_arrive(tournament, crowd))
    seating = Seating(x.player, o.player)
    return start_match(TOURNAMENT, terms, seating, opening, address=None, source_key=tournament.code)


def _seconds_to_arrive(tournament: Tournament, crowd: int) -> int:
    """Return how long a quick clock waits for a player. In a league that is half a round, for their own first turn."""
    if tournament.round_days:
        return tournament.round_days * DAY // 2 if tournament.terms.has_quick_clock else 0
    time_to_load = crowd // PLAYERS_SERVED_A_SECOND
    return int(max(tournament.turn_seconds, settings.TOURNAMENT_PACE.to_arrive.seconds) + time_to_load)


def _who_is_missing(pairing: Pairing, snapshot: Snapshot) -> set[Mark]:
    """Return whoever let a game's clock run out without one move; or both, if neither ever came to a live one."""
    winner = snapshot.winner
    if snapshot.game.ending != Ending.TIME or winner is None or snapshot.has_moved(winner.other):
        return set()
    is_first_game = snapshot.game.number == 1 and not pairing.playoff_id
    nobody_came = (
        is_first_game and snapshot.match.is_appointment and all(mark in snapshot.game.unseen_by for mark in Mark)
    )
    return set(Mark) if nobody_came else {winner.other}


def _forfeit(pairing: Pairing, snapshot: Snapshot, marks: set[Mark]) -> None:
    winner = next((mark for mark in Mark if mark not in marks), None)
    rule(pairing, PairingOutcome(winner) if winner else PairingOutcome.NEITHER, Grounds.FORFEIT)
    if winner is None and snapshot.game.ending == Ending.TIME:
        # The clock gave it to whoever was not to move, who was not there either.
        change(snapshot.match.id, lambda now: now.with_game(ending=Ending.UNSCORED.value, winner=""))
        counting.count_again(Match.objects.filter(pk=snapshot.match.id))
