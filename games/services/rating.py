"""Bringing the ratings up to date with what services/counting.py has counted.

One result moves everyone a little, so each board that has news is fitted whole. On a large site that takes seconds,
so a server does it in a process of its own, and writes only what has changed, a few rows at a time.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games import database
from games.models import Ranking, RatingChange, ScoreBook
from games.models.totals import ALL_BOARDS
from games.queries.rated_games import RatedGames
from games.queries.ratings import Ladder
from games.queries.scores import Record, records_in, score_book
from games.ratings import UNRATED, Rating, Result
from games.ratings.fitting import fit
from games.services.rating_turns import Overtaken, renew, taking_a_turn

# SQLite's write lock has no queue, so moves need it to be held briefly, and a gap in which to find it free.
ROWS_AT_A_TIME = 100
GAP_SECONDS = 0.02


class Figures(NamedTuple):
    """What a Ranking says of its member. The defaults are those of someone who has none."""

    points: int = UNRATED.points
    margin: int = UNRATED.margin
    opponents: int = 0
    wins: int = 0
    ties: int = 0
    losses: int = 0

    @property
    def rating(self) -> Rating:
        return Rating(self.points, self.margin)

    @property
    def record(self) -> Record:
        return Record(self.wins, self.ties, self.losses)


class Revision(NamedTuple):
    player_id: int
    old: Figures
    new: Figures


def rate(*, even_if_taken: bool = False) -> None:
    """Bring every rating up to date, unless another process is at it."""
    with suppress(Overtaken), taking_a_turn(even_if_taken) as turn:
        book = score_book()
        today = timezone.now().date()
        games = RatedGames(today=today, known_through=book.rated_through)
        boards = games.boards_with_news
        if book.rated_on != today:  # Some games are no longer recent.
            boards = {ALL_BOARDS, *boards, *Ranking.objects.values_list("board", flat=True).distinct()}
        for ladder in [Ladder(board, is_recent) for board in sorted(boards) for is_recent in (False, True)]:
            renew(turn)
            revisions = _revisions(ladder, _fitted(games.results_for(ladder)))
            for start in range(0, len(revisions), ROWS_AT_A_TIME):
                time.sleep(GAP_SECONDS if start else 0)
                _store(turn, ladder, revisions[start : start + ROWS_AT_A_TIME], games)
        turn.update(rated_through=games.newest_id, rated_on=today)


def _fitted(results: list[Result]) -> dict[int, Figures]:
    """Return the figures of everyone who has a game among these results."""
    records = records_in(results)
    opponents: dict[int, set[int]] = defaultdict(set)
    for first, second, _board, wins, ties, losses in results:
        if wins or ties or losses:
            opponents[first].add(second)
            opponents[second].add(first)
    ratings = fit(results)
    return {player: Figures(*rating, len(opponents[player]), *records[player]) for player, rating in ratings.items()}


def _revisions(ladder: Ladder, fitted: Mapping[int, Figures]) -> list[Revision]:
    """Return how the rankings that are kept differ from these figures."""
    kept = {player: Figures(*row) for player, *row in ladder.rankings().values_list("player", *Figures._fields)}
    unrated = Figures()
    everyone = [Revision(each, kept.get(each, unrated), fitted.get(each, unrated)) for each in kept.keys() | fitted]
    return [revision for revision in everyone if revision.new != revision.old]


def _store(turn: QuerySet[ScoreBook], ladder: Ladder, revisions: list[Revision], games: RatedGames) -> None:
    rankings = [
        Ranking(player_id=player, at_least=new.rating.at_least, **ladder._asdict(), **new._asdict())
        for player, _old, new in revisions
        if new.opponents
    ]
    changes = [] if ladder.is_recent else list(_changes_among(revisions, ladder.board, games))
    with transaction.atomic():
        database.limit_locks()
        renew(turn)
        ladder.rankings().filter(player__in=[revision.player_id for revision in revisions]).delete()
        Ranking.objects.bulk_create(rankings)
        RatingChange.objects.bulk_create(changes)


def _changes_among(revisions: Iterable[Revision], board: str, games: RatedGames) -> Iterator[RatingChange]:
    """Yield the changes that came of a player's own results, and not only of other people's."""
    for player, old, new in revisions:
        if new.record != old.record:
            match_id = games.only_new_match(player, board)
            is_correction = new.record.games <= old.record.games
            if is_correction and not RatingChange.objects.filter(player=player, match=match_id).exists():
                match_id = None  # What the match first did is unknown, so this alone would mislead.
            yield RatingChange(player_id=player, board=board, match_id=match_id, before=old.points, after=new.points)
