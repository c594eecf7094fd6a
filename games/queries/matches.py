"""Reading matches that are being played."""

from collections import defaultdict
from collections.abc import Collection
from functools import reduce
from typing import Any

from django.db.models import BigIntegerField, Case, Count, Exists, OuterRef, Q, QuerySet, When

from games.database.prepared import prepared
from games.models import Game, Match, Player, Status
from games.models.game import GameQuerySet
from games.models.ruling import Ruling
from games.queries.snapshot import GameState, MatchState, Seat, Snapshot
from games.rules import Mark, Score

Pair = tuple[int | None, int | None]
"""The ids of X and O."""

PastScores = dict[Pair, dict[int | None, Score]]
"""By pair, and then by match. None stands for all the matches that were not asked about."""


def load_snapshot(match_id: int) -> Snapshot:
    """Read a match as it stands, or raise Game.DoesNotExist."""
    if not (games := _newest_by_id(match_id)):
        raise Game.DoesNotExist
    return _snapshots(games)[0]


def find_snapshot(code: str) -> Snapshot | None:
    games = _newest_by_code(code)
    return _snapshots(games)[0] if games else None


def load_snapshots(match_ids: Collection[int]) -> list[Snapshot]:
    """Read those of these matches that exist, in two queries."""
    return _snapshots(list(_with_everything(newest_games().filter(match__in=match_ids))))


@prepared
def _newest_by_id(match_id: int) -> GameQuerySet:
    return _with_everything(Game.objects.filter(match_id=match_id)).order_by("-number")[:1]


@prepared
def _newest_by_code(code: str) -> GameQuerySet:
    return _with_everything(Game.objects.filter(match__code=code)).order_by("-number")[:1]


def _with_everything(games: GameQuerySet) -> GameQuerySet:
    # A game and its match come from one query, so that the version vouches for both.
    return games.with_players().select_related("match__rematch", "match__invited")


def _snapshots(games: list[Game]) -> list[Snapshot]:
    scores = _past_scores(games)
    nothing = Score()
    snapshots = {game: snapshot_of(game, scores[_pair(game)].get(game.match_id, nothing), nothing) for game in games}
    for game, snapshot in snapshots.items():
        scores[_pair(game)][game.match_id] = snapshot.score
    return [snapshot._replace(other_matches=_elsewhere(game, scores)) for game, snapshot in snapshots.items()]


def _pair(game: Game) -> Pair:
    return game.match.player_x_id, game.match.player_o_id


def _elsewhere(game: Game, scores: PastScores) -> Score:
    x, o = _pair(game)
    as_here = [score for match_id, score in scores[x, o].items() if match_id != game.match_id]
    return reduce(Score.plus, as_here + [score.swapped() for score in scores[o, x].values()], Score())


def _past_scores(games: list[Game]) -> PastScores:
    """Return what the players of these games scored against each other before them."""
    players = list({player for pair in map(_pair, games) if all(pair) for player in pair})
    tallies = _tallies(players, [game.match_id for game in games], [game.pk for game in games]) if players else []
    scores: PastScores = defaultdict(lambda: defaultdict(Score))
    for x, o, match_id, winner, count in tallies:
        scores[x, o][match_id] = scores[x, o][match_id].after(Mark(winner) if winner else None, times=count)
    return scores


@prepared
def _tallies(players: list[int | None], match_ids: list[int], except_games: list[int]) -> QuerySet[Game, Any]:
    which_match = Case(When(match__in=match_ids, then="match"), output_field=BigIntegerField())
    return (
        Game.objects.scored()
        .filter(match__player_x__in=players, match__player_o__in=players)
        .exclude(pk__in=except_games)
        .values_list("match__player_x", "match__player_o", which_match, "winner")
        .annotate(count=Count("*"))
    )


def snapshot_of(game: Game, earlier_games: Score, other_matches: Score) -> Snapshot:
    match = game.match
    return Snapshot(
        MatchState(
            id=match.pk,
            code=match.code,
            mode=match.mode,
            status=match.status,
            creator_id=match.creator_id,
            rematch_code=match.rematch.code if match.rematch else "",
            ended_by=match.ended_by,
            source_name=match.source,
            source_key=match.source_key,
            is_clock_stopped=match.is_clock_stopped,
            ends_after_game=match.ends_after_game,
            given_moves=match.given_moves,
            seconds_to_arrive=match.seconds_to_arrive,
            moved_to=match.moved_to,
            ruling=Ruling.from_data(match.ruling),
            lent_seats=tuple(sorted(match.lent_seats.items())),
            terms=match.terms,
        ),
        GameState._make(getattr(game, column) for column in GameState._fields),
        _seat(match.player_x, match.alias_x),
        _seat(match.player_o, match.alias_o),
        earlier_games,
        other_matches,
        _seat(match.invited),
    )


def _seat(player: Player | None, alias: str = "") -> Seat | None:
    if player is None:
        return None
    return Seat(player.pk, alias or player.name, player.kind, player.level, player.suspended, player.wants_alerts)


def newest_games() -> GameQuerySet:
    later = Game.objects.filter(match=OuterRef("match"), number__gt=OuterRef("number"))
    return Game.objects.filter(~Exists(later))


def matches_of(player_id: int) -> QuerySet[Match]:
    return Match.objects.filter(Q(player_x=player_id) | Q(player_o=player_id))


def matches_between(player_id: int, other_ids: Collection[int]) -> QuerySet[Match]:
    return Match.objects.filter(
        Q(player_x=player_id, player_o__in=other_ids) | Q(player_o=player_id, player_x__in=other_ids)
    )


def matches_concerning(player_id: int) -> QuerySet[Match]:
    """Return a player's matches, and the challenges that they have yet to answer."""
    return matches_of(player_id) | Match.objects.filter(invited=player_id, status=Status.WAITING)


def without_scores(match_ids: Collection[int]) -> list[Snapshot]:
    """Read these matches in one query, leaving out their scores, to tell which are worth loading whole."""
    return [snapshot_of(game, Score(), Score()) for game in _most_recent_first(list(match_ids))]


@prepared
def _most_recent_first(match_ids: list[int]) -> GameQuerySet:
    return _with_everything(newest_games().filter(match__in=match_ids).order_by("-active_at"))


def listed_invitations(*, limit: int = 500, **columns: object) -> list[Match]:
    listed = Match.objects.filter(status=Status.WAITING, listed=True, creator__suspended=False, **columns)
    return list(listed.select_related("creator").order_by("-pk")[:limit])


def versions_of(game_ids: Collection[int]) -> dict[int, int]:
    """Return each game's version by its id.

    Starting the next game bumps the old row, so even an old game's version shows that a match moved on.
    """
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "version"))
