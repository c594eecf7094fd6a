"""Bringing the totals up to date with the games. It is done in short rounds, apart from moves.

A game that has ended or changed is marked as not counted. Its whole match is then tallied afresh, and after that its
members are ranked afresh. Nothing is ever added to or taken from an old figure, so none can drift.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date, timedelta
from math import fsum

from django.db import transaction
from django.db.models import Count, DateField, F, Q, QuerySet
from django.db.models.functions import Cast
from django.utils import timezone

from games import database
from games.live import subjects
from games.live.bus import announce
from games.models import BoardKind, Game, Kind, Match, Mode, Player, Ranking, RankingDue, ScoreBook, Tally
from games.models.game import UNCOUNTED
from games.models.totals import RECENT_DAYS
from games.queries.scores import Record
from games.rules import Mark

# Few enough that SQLite's write lock is soon free again.
GAMES_AT_A_TIME = 100
GAMES_AT_A_TIME_WHEN_STOPPED = 20_000
GAMES_FOR_A_MEMBER = 5


def count_some(most_games: int = GAMES_AT_A_TIME, *, nowait: bool = False) -> bool:
    """Do one short round of counting. True if there may be more to do."""
    today = timezone.now().date()
    most_members = most_games // GAMES_FOR_A_MEMBER
    uncounted = Game.objects.filter(UNCOUNTED)
    due = RankingDue.objects.filter(day__lte=today)
    if not (uncounted.exists() or due.exists()):
        return False
    with transaction.atomic():
        database.limit_locks()
        book = ScoreBook.objects.select_for_update(nowait=nowait).get_or_create(pk=1)[0]
        games = dict(uncounted.select_for_update(skip_locked=True).values_list("pk", "match")[:most_games])
        Game.objects.filter(pk__in=games).update(is_counted=True)
        book.boards = sorted({*book.boards, *_tally(set(games.values()), today)})
        # Ranking waits for the last tallies, or a backlog would have a member ranked again and again.
        members = [] if len(games) == most_games else list(due.values_list("pk", flat=True)[:most_members])
        _rank(members, today)
        book.save()
    return len(games) == most_games or len(members) == most_members


def catch_up() -> None:
    """Count the newest games, for a page that shows totals. It leaves them out rather than wait for a lock."""
    with suppress(*database.OUTAGE_ERRORS), database.without_waiting_for_the_lock():
        count_some(nowait=True)


def count_all() -> None:
    while count_some(GAMES_AT_A_TIME_WHEN_STOPPED):
        pass


@transaction.atomic
def forget_totals() -> None:
    ScoreBook.objects.update(boards=[])
    for model in (Tally, Ranking, RankingDue):
        model._default_manager.all().delete()
    Game.objects.filter(is_counted=True).update(is_counted=False)


def count_again(matches: QuerySet[Match]) -> None:
    """Have these matches' games counted afresh, after a change to whom they count for."""
    # Those not yet counted too: this waits for any round that is counting them now.
    Game.objects.filter(match__in=matches, finished_at__isnull=False).update(is_counted=False)


def note_correction() -> None:
    """Have open pages of scores follow a change to an old result, or to a name."""

    def tell_pages() -> None:
        ScoreBook.objects.get_or_create(pk=1)
        ScoreBook.objects.update(corrections=F("corrections") + 1)
        announce(subjects.CORRECTIONS)

    transaction.on_commit(tell_pages, robust=True)


def _tally(match_ids: Collection[int], today: date) -> set[str]:
    """Return the keys of the boards that they were played on."""
    old = Tally.objects.filter(match__in=match_ids)
    new = list(_tallies_of(match_ids))
    players = {*old.values_list("player", flat=True), *(tally.player_id for tally in new)}
    old.delete()
    Tally.objects.bulk_create(new)
    members = Player.objects.filter(pk__in=players, kind=Kind.MEMBER).values_list("pk", flat=True)
    _set_due(dict.fromkeys(members, today))
    return {tally.board for tally in new}


def _tallies_of(match_ids: Collection[int]) -> Iterator[Tally]:
    columns = [f"match__{column}" for column in ("id", "player_x", "player_o", "mode", *BoardKind._fields)]
    results = {f"won_by_{winner}": Count("winner", filter=Q(winner=winner)) for winner in (Mark.X, "", Mark.O)}
    games = Game.objects.scored().filter(match__in=match_ids, finished_at__isnull=False)
    # Connections are in UTC. TruncDate would call Python for each row on SQLite.
    rows = games.values_list(Cast("finished_at", DateField()), *columns).annotate(**results)
    for day, match, x, o, mode, variant, size, win_length, x_wins, ties, o_wins in rows:
        shared = {"match_id": match, "day": day, "mode": mode, "board": BoardKind(variant, size, win_length).key}
        yield Tally(player_id=x, opponent_id=o, wins=x_wins, ties=ties, losses=o_wins, **shared)
        yield Tally(player_id=o, opponent_id=x, wins=o_wins, ties=ties, losses=x_wins, **shared)


def _rank(members: list[int], today: date) -> None:
    """Work out these members' rankings afresh.

    Only online games between members rank. Points that were earned against a deleted one stand.
    """
    tallies = Tally.objects.filter(
        player__in=members, player__kind=Kind.MEMBER, mode=Mode.ONLINE, opponent__kind__in=(Kind.MEMBER, Kind.DELETED)
    )
    against: dict[tuple[int, str, bool], dict[int, Record]] = defaultdict(lambda: defaultdict(Record))
    next_due: dict[int, date] = {}
    for player, opponent, board, day, *record in tallies.values_list(
        "player", "opponent", "board", "day", *Record._fields
    ):
        periods = [False]
        if (lapses := day + timedelta(days=RECENT_DAYS)) > today:
            periods.append(True)
            next_due[player] = min(lapses, next_due.get(player, lapses))
        for view in [(player, key, is_recent) for key in ("", board) for is_recent in periods]:
            against[view][opponent] = against[view][opponent].plus(*record)
    Ranking.objects.filter(player__in=members).delete()
    Ranking.objects.bulk_create(_ranking(*view, records.values()) for view, records in against.items())
    RankingDue.objects.filter(pk__in=members).delete()
    _set_due(next_due)


def _ranking(player: int, board: str, is_recent: bool, records: Collection[Record]) -> Ranking:
    """Return one row of the standings, from a member's record against each opponent.

    An opponent is worth one point at most, so no number of wins over an accomplice beats one over someone new.
    """
    points = round(fsum((record.wins + record.ties / 2) / record.games for record in records), 2)
    total = Record(*map(sum, zip(*records, strict=True)))._asdict()
    return Ranking(player_id=player, board=board, is_recent=is_recent, points=points, opponents=len(records), **total)


def _set_due(days: dict[int, date]) -> None:
    rows = [RankingDue(player, day) for player, day in days.items()]
    RankingDue.objects.bulk_create(rows, update_conflicts=True, update_fields=["day"], unique_fields=["player_id"])
