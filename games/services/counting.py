"""Bringing the totals up to date with the games. It is done in short rounds, apart from moves.

A game that has ended or changed is marked as not counted, and its whole match is then tallied afresh. Nothing is ever
added to or taken from an old figure, so none can drift. services/rating.py goes on from here.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress

from django.db import transaction
from django.db.models import Count, DateField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Cast

from games import database
from games.live import subjects
from games.live.bus import announce
from games.models import BoardKind, Game, Kind, Match, RatedResult, ScoreBook, Tally
from games.models.game import BOARD, HAS_RESULT, UNCOUNTED
from games.models.totals import MAY_BE_RATED
from games.rules import Mark

# Few enough that SQLite's write lock is soon free again.
GAMES_AT_A_TIME = 100
GAMES_AT_A_TIME_WHEN_STOPPED = 20_000
# Connections are in UTC. TruncDate would call Python for each row on SQLite.
DAY = Cast("finished_at", DateField())
NO_GAMES = {"wins": 0, "ties": 0, "losses": 0}
WINS_TIES_AND_LOSSES_OF_X = {
    f"won_by_{winner}": Count("winner", filter=HAS_RESULT & Q(winner=winner)) for winner in (Mark.X, "", Mark.O)
}


def count_some(most_games: int = GAMES_AT_A_TIME, *, nowait: bool = False) -> bool:
    """Do one short round of counting. True if there may be more to do."""
    uncounted = Game.objects.filter(UNCOUNTED)
    if not uncounted.exists():
        return False
    with transaction.atomic():
        database.limit_locks()
        book = ScoreBook.objects.select_for_update(nowait=nowait).get_or_create(pk=1)[0]
        games = dict(uncounted.select_for_update(skip_locked=True).values_list("pk", "match")[:most_games])
        Game.objects.filter(pk__in=games).update(is_counted=True)
        match_ids = set(games.values())
        Tally.objects.filter(match__in=match_ids).delete()
        tallies = Tally.objects.bulk_create(_tallies_of(match_ids))
        _replace_rated_results(match_ids)
        book.boards = sorted({*book.boards, *(tally.board for tally in tallies)})
        book.save()
    return len(games) == most_games


def catch_up() -> None:
    """Count the newest games, for a page that shows totals. It leaves them out rather than wait for a lock."""
    with suppress(*database.OUTAGE_ERRORS), database.without_waiting_for_the_lock():
        count_some(nowait=True)


def count_all() -> None:
    while count_some(GAMES_AT_A_TIME_WHEN_STOPPED):
        pass


@transaction.atomic
def forget_totals() -> None:
    """Have every game counted afresh. Rated results stay until they are replaced, so that no fit sees only some."""
    ScoreBook.objects.update(boards=[], rated_on=None)
    Tally.objects.all().delete()
    finished = Game.objects.filter(match=OuterRef("match"), finished_at__isnull=False)
    RatedResult.objects.exclude(Exists(finished)).update(**NO_GAMES)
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


def _tallies_of(match_ids: Collection[int]) -> Iterator[Tally]:
    games = Game.objects.scored().filter(match__in=match_ids, finished_at__isnull=False)
    rows = games.values_list(DAY, "match", "match__player_x", "match__player_o", "match__mode", *BOARD)
    for day, match, x, o, mode, *board, x_wins, ties, o_wins in rows.annotate(**WINS_TIES_AND_LOSSES_OF_X):
        shared = {"match_id": match, "day": day, "mode": mode, "board": BoardKind(*board).key, "ties": ties}
        yield Tally(player_id=x, opponent_id=o, wins=x_wins, losses=o_wins, **shared)
        yield Tally(player_id=o, opponent_id=x, wins=o_wins, losses=x_wins, **shared)


def _replace_rated_results(match_ids: Collection[int]) -> None:
    """Make these matches' rows afresh. One that is no longer rated keeps rows of zeros, so that this is news too."""
    rated_ids = _rated_among(match_ids)
    old = RatedResult.objects.filter(match__in=match_ids)
    no_longer_rated = old.exclude(match__in=rated_ids).values("match_id", "first_id", "second_id", "board", "day")
    emptied = [RatedResult(**columns, **NO_GAMES) for columns in no_longer_rated]
    old.delete()
    RatedResult.objects.bulk_create([*emptied, *_rated_results_of(rated_ids)])


def _rated_among(match_ids: Collection[int]) -> list[int]:
    """Return those that are online and between members. What was earned against a deleted one stands."""
    matches = Match.objects.filter(MAY_BE_RATED, pk__in=match_ids)
    columns = [f"{seat}__{column}" for seat in ("player_x", "player_o") for column in ("kind", "is_forgotten")]
    # Compared here, or SQLite would begin with every member. A deleted guest or persona is forgotten too.
    return [
        pk
        for pk, x_kind, x_is_forgotten, o_kind, o_is_forgotten in matches.values_list("pk", *columns)
        if {x_kind, o_kind} <= {Kind.MEMBER, Kind.DELETED} and not (x_is_forgotten or o_is_forgotten)
    ]


def _rated_results_of(match_ids: Collection[int]) -> Iterator[RatedResult]:
    games = Game.objects.filter(match__in=match_ids, finished_at__isnull=False)
    rows = games.values_list(DAY, "match", "match__player_x", "match__player_o", "first", *BOARD)
    for day, match, x, o, first, *board, x_wins, ties, o_wins in rows.annotate(**WINS_TIES_AND_LOSSES_OF_X):
        shared = {"match_id": match, "day": day, "board": BoardKind(*board).key, "ties": ties}
        if first == Mark.X:
            yield RatedResult(first_id=x, second_id=o, wins=x_wins, losses=o_wins, **shared)
        else:
            yield RatedResult(first_id=o, second_id=x, wins=o_wins, losses=x_wins, **shared)
