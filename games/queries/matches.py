"""Reading matches that are being played."""

from collections.abc import Collection

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from games.models import Game, Match, Player, Status
from games.models.game import GameQuerySet
from games.models.match import UNFINISHED
from games.queries.snapshot import GameState, MatchState, Seat, Snapshot
from games.rules import Mark, Score


def load_snapshot(match_id: int) -> Snapshot:
    """Raise Game.DoesNotExist if there is no such match."""
    return _load(Game.objects.filter(match_id=match_id))


def find_snapshot(code: str) -> Snapshot | None:
    try:
        return _load(Game.objects.filter(match__code=code))
    except Game.DoesNotExist:
        return None


def _load(games: GameQuerySet) -> Snapshot:
    # The game and its match come from one query, so that the version vouches for both.
    game = games.with_players().select_related("match__rematch").latest("number")
    return snapshot_of(game, *_past_scores(game))


def snapshot_of(game: Game, earlier_games: Score, other_matches: Score) -> Snapshot:
    match = game.match
    return Snapshot(
        MatchState(
            id=match.pk,
            code=match.code,
            mode=match.mode,
            status=match.status,
            creator_id=match.creator_id,
            size=match.size,
            win_length=match.win_length,
            games_planned=match.games_planned,
            turn_seconds=match.turn_seconds,
            rematch_code=match.rematch.code if match.rematch else "",
        ),
        GameState._make(getattr(game, column) for column in GameState._fields),
        _seat(match.player_x),
        _seat(match.player_o),
        earlier_games,
        other_matches,
    )


def _seat(player: Player | None) -> Seat | None:
    return Seat(player.pk, str(player), player.kind, player.tag, player.suspended) if player else None


def _past_scores(game: Game) -> tuple[Score, Score]:
    """The pair's scores in this match's earlier games, and in their other matches."""
    x, o = game.match.player_x_id, game.match.player_o_id
    earlier = elsewhere = Score()
    if x is None or o is None:
        return earlier, elsewhere
    tallies = (
        Game.objects.scored()
        .filter(Q(match__player_x=x, match__player_o=o) | Q(match__player_x=o, match__player_o=x))
        .exclude(match_id=game.match_id, number__gte=game.number)
        .annotate(here=Q(match_id=game.match_id))
        .values_list("here", "match__player_x", "winner")
        .annotate(games=Count("*"))
    )
    for here, was_x, winner, games in tallies:
        if winner:
            x_won = (winner == Mark.X) == (was_x == x)
            tally = Score(x=games) if x_won else Score(o=games)
        else:
            tally = Score(ties=games)
        if here:
            earlier = earlier.plus(tally)
        else:
            elsewhere = elsewhere.plus(tally)
    return earlier, elsewhere


def newest_games() -> GameQuerySet:
    later = Game.objects.filter(match=OuterRef("match"), number__gt=OuterRef("number"))
    return Game.objects.filter(~Exists(later))


def matches_of(player_id: int) -> QuerySet[Match]:
    return Match.objects.filter(Q(player_x=player_id) | Q(player_o=player_id))


def unfinished_matches(player_id: int | None, also: Collection[int], *, limit: int = 50) -> list[Snapshot]:
    """A player's unfinished matches and those with the ids in `also`, most recent first, without scores."""
    mine = Q(pk__in=also)
    if player_id is not None:
        mine |= Q(player_x=player_id) | Q(player_o=player_id)
    games = newest_games().filter(match__in=Match.objects.filter(mine, status__in=UNFINISHED))
    return [snapshot_of(game, Score(), Score()) for game in games.with_players().order_by("-active_at")[:limit]]


def listed_invitations(*, limit: int = 500) -> list[Match]:
    listed = Match.objects.filter(status=Status.WAITING, listed=True, creator__suspended=False)
    return list(listed.select_related("creator").order_by("-pk")[:limit])


def versions_of(game_ids: Collection[int]) -> dict[int, int]:
    """Starting the next game bumps the old row, so even an old game's version shows that a match moved on."""
    return dict(Game.objects.filter(pk__in=game_ids).values_list("pk", "version"))
