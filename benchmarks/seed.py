"""Fills the site that the environment names. Run as `python -m benchmarks.seed KIND COUNT`."""

import json
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from datetime import timedelta
from itertools import islice
from typing import Any

import django

from benchmarks.load import random_game
from games.rules import Mark, Position
from harness.site import ROOT, Site

GAMES_PER_PLAYER = 20
BOARDS = [(3, 3)] * 14 + [(5, 4)] * 4 + [(4, 4), (15, 5)]
DISTINCT_GAMES = 300
MATCHES_AT_A_TIME = 1000


def seed(site: Site, kind: str, count: int) -> Any:
    command = [sys.executable, "-m", "benchmarks.seed", kind, str(count)]
    return json.loads(
        subprocess.run(command, env=site.environment, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    )


def _session(**data: object) -> str:
    from django.contrib.sessions.backends.db import SessionStore

    session = SessionStore()
    session.update(data)
    session.create()
    return str(session.session_key)


def _session_of(user: Any) -> str:
    signed_in = {"_auth_user_id": str(user.pk), "_auth_user_hash": user.get_session_auth_hash()}
    return _session(_auth_user_backend="django.contrib.auth.backends.ModelBackend", **signed_in)


def _leaders(count: int) -> list[str]:
    """Make sessions for the members at the top of the standings."""
    from games.models import User
    from games.queries.ratings import Ladder, Standings

    return [_session_of(User.objects.get(player=row.player_id)) for row in Standings(Ladder())[:count]]


def _crowd(count: int) -> dict[str, list[Any]]:
    """Put guests in running matches. Return a seat for each one's match page, and another for their home page."""
    from games.live.core_topics import Inbox, OpenGames
    from games.live.topics import signer
    from games.models import Player, Terms
    from games.services.actor import Actor
    from games.services.matches import join_match
    from games.services.starting import Opening, Seating, start_match
    from games.sources import INVITATION

    seats: dict[str, list[Any]] = {"match": [], "home": []}
    for number in range(count // 2):
        host, friend = (Player.objects.create(name=f"{role} {number}") for role in ("Host", "Friend"))
        match = start_match(INVITATION, Terms(), Seating(host), Opening(), address=None)
        join_match(match_id=match.pk, player=friend, actor=Actor(friend.pk))
        for player in (host, friend):
            session = _session(player=player.pk)
            actor = Actor(player.pk)
            at_match = [signer.sign(Inbox.of(actor, match.pk).name)]
            at_home = [signer.sign(topic.name) for topic in (Inbox.of(actor), OpenGames())]
            seats["match"].append((match.get_absolute_url(), session, at_match))
            seats["home"].append(("/live/", session, at_home))
    return seats


def _clocks(count: int) -> None:
    """Make games whose clocks are running, with half of an hour's turn left."""
    from django.utils import timezone

    from games.models import Game, Match, Mode, Player, Status, Terms

    x, o = (Player.objects.create(name=name) for name in "XO")
    columns = {"creator": x, "player_x": x, "player_o": o, **Terms(turn_seconds=3600)._asdict()}
    matches = Match.objects.bulk_create(
        Match(source="invitation", mode=Mode.ONLINE, status=Status.PLAYING, **columns) for _ in range(count)
    )
    deadline = timezone.now() + timedelta(minutes=30)
    Game.objects.bulk_create(
        Game(match=each, number=1, first="X", moves="aabb", deadline=deadline) for each in matches
    )


def _games(count: int) -> dict[str, Any]:
    """Make a year of legal games. Half the players are members, and a few of them play far more than the rest."""
    from games.models import Game, Kind, Match, Player, User
    from games.services import counting, rating

    half = count // GAMES_PER_PLAYER // 2
    users = User.objects.bulk_create(User(username=f"member{n}", folded_username=f"member{n}") for n in range(half))
    people = [Player(name=user.username, kind=Kind.MEMBER, user=user) for user in users]
    people = Player.objects.bulk_create(people + [Player(name=f"Guest {number}") for number in range(half)])
    matches = _a_year_of_matches(people, count)
    while some := list(islice(matches, MATCHES_AT_A_TIME)):
        Match.objects.bulk_create(match for match, _games in some)
        Game.objects.bulk_create(game for _match, games in some for game in games)

    counting.count_all()
    rating.rate()
    busiest = users[0]
    busiest.is_staff = busiest.is_superuser = True
    busiest.save()
    game = Game.objects.filter(match__player_x=people[0], match__size=15).earliest("pk")
    return {
        "session": _session_of(busiest),
        "player": people[0].pk,
        "code": game.match.code,
        "game": game.pk,
    }


def _a_year_of_matches(people: list[Any], count: int) -> Iterator[tuple[Any, list[Any]]]:
    """Yield unsaved matches, each with its games, until those number `count`."""
    from django.utils import timezone

    from games.models import Ending, Game, Level, Match, Mode, Status
    from games.rules.notation import encode_moves
    from games.services.players import computer_player

    rng = random.Random(1)
    now = timezone.now()
    computers = [computer_player(level) for level in Level.values]
    played = 0
    while played < count:
        host, friend = (people[int(len(people) * rng.random() ** 2)] for _ in "XO")
        mode = Mode.COMPUTER if host == friend or rng.random() < 0.2 else Mode.ONLINE
        size, length = rng.choice(BOARDS)
        when = now - timedelta(days=365 * (1 - played / count))
        match = Match(mode=mode, status=Status.FINISHED, size=size, win_length=length, creator=host, player_x=host)
        match.player_o = rng.choice(computers) if mode == Mode.COMPUTER else friend
        match.created_at = when
        match.source = "computer" if mode == Mode.COMPUTER else "invitation"
        games = []
        for number in range(1, min(rng.randint(1, 7), count - played) + 1):
            first = Mark.X if number % 2 else Mark.O
            end = Position.restore(size, length, first, random_game(rng.randrange(DISTINCT_GAMES), size, length))
            game = Game(match=match, number=number, first=first, moves=encode_moves(end.moves))
            game.winner = end.winner or ""
            game.ending = Ending.LINE if end.winner else Ending.FULL_BOARD
            game.started_at = game.active_at = game.finished_at = when
            games.append(game)
        played += len(games)
        yield match, games


KINDS: dict[str, Callable[[int], object]] = {"games": _games, "crowd": _crowd, "clocks": _clocks, "leaders": _leaders}

if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tictactoe_site.settings"
    django.setup()
    from django.db import transaction

    with transaction.atomic():
        print(json.dumps(KINDS[sys.argv[1]](int(sys.argv[2]))))
