"""What the ratings are fitted to: every rated result, as of one moment."""

from collections import defaultdict
from datetime import date, timedelta

from django.db.models import Q

from games.models import RatedResult
from games.models.totals import ALL_BOARDS, RECENT_DAYS
from games.queries.ratings import Ladder
from games.ratings import Result


class RatedGames:
    def __init__(self, *, today: date, known_through: int) -> None:
        """Read them, in one query. Results with an id above `known_through` are news."""
        self.newest_id = known_through
        self.boards_with_news: set[str] = set()
        self._results: dict[Ladder, list[Result]] = defaultdict(list)
        self._new_matches: dict[tuple[int, str], set[int]] = defaultdict(set)
        is_recent = Q(day__gt=today - timedelta(days=RECENT_DAYS))
        rows = RatedResult.objects.annotate(is_recent=is_recent).values_list(
            "pk", "match", "is_recent", *Result._fields
        )
        for pk, match_id, recent, *columns in rows:
            result = Result(*columns)
            self._results[Ladder(result.board, is_recent=False)].append(result)
            if recent:
                self._results[Ladder(result.board, is_recent=True)].append(result)
            if pk > known_through:
                self._note_news(pk, match_id, result)

    def results_for(self, ladder: Ladder) -> list[Result]:
        if ladder.board != ALL_BOARDS:
            return self._results.get(ladder, [])
        on_each_board = [results for each, results in self._results.items() if each.is_recent == ladder.is_recent]
        return [result for results in on_each_board for result in results]

    def only_new_match(self, player_id: int, board: str) -> int | None:
        """Return the id of the match that all of a player's news on a board is from, if there is just one."""
        match_ids = self._new_matches.get((player_id, board), set())
        return min(match_ids) if len(match_ids) == 1 else None

    def _note_news(self, pk: int, match_id: int, result: Result) -> None:
        self.newest_id = max(self.newest_id, pk)
        for board in (result.board, ALL_BOARDS):
            self.boards_with_news.add(board)
            self._new_matches[result.first, board].add(match_id)
            self._new_matches[result.second, board].add(match_id)
