"""`make bench-pages`: how long each page and rating takes, with 10,000 and with 1,000,000 games stored."""

import argparse
import asyncio
import statistics
import tempfile
import time
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from benchmarks.ours import RAISED_LIMITS
from benchmarks.puzzles import puzzle_times
from benchmarks.refitting import refitting
from benchmarks.seed import seed
from harness.client import Visitor
from harness.services import Postgres
from harness.site import Site

REQUESTS = 7


def pages(seeded: dict[str, Any]) -> dict[str, str]:
    scores, since = "/admin/games/playerscore/", date.today() - timedelta(days=180)
    return {
        "Home": "/",
        "Match, with the all-time record": f"/m/{seeded['code']}/",
        "Replay": f"/m/{seeded['code']}/games/1/",
        "The busiest player's page": f"/players/{seeded['player']}/",
        "The same, last page": f"/players/{seeded['player']}/?page=99999",
        "Their opponents": f"/players/{seeded['player']}/opponents/",
        "Standings": "/scores/",
        "Standings, 3×3": "/scores/?board=3-3",
        "Standings, 30 days": "/scores/?days=30",
        "Standings, last page": "/scores/?page=99999",
        "Admin front page": "/admin/",
        "Admin Scores": scores,
        "Admin Scores, by win rate": f"{scores}?sort=-win_rate",
        "Admin Scores, by rating": f"{scores}?sort=-rating",
        "Admin Scores, by name": f"{scores}?sort=name",
        "Admin Scores, searched": f"{scores}?q=member1",
        "Admin Scores, filtered": f"{scores}?board=3-3&mode=online&since={since}",
        "Admin players": "/admin/games/player/",
        "Admin matches, searched": "/admin/games/match/?q=member1",
        "Admin users": "/admin/games/user/",
        "Admin matches": "/admin/games/match/",
        "Admin games": "/admin/games/game/",
        "Admin games, filtered": "/admin/games/game/?match__mode__exact=online",
        "Admin games, sorted": "/admin/games/game/?o=-8",
        "Admin games, searched": "/admin/games/game/?q=member1",
        "Admin games, of two names": "/admin/games/game/?q=member10+member20",
        "Admin game": f"/admin/games/game/{seeded['game']}/change/",
    }


def median_ms(visitor: Visitor, path: str) -> float:
    times = []
    for _ in range(REQUESTS):
        began = time.perf_counter()
        if (status := visitor.request(path).status) != 200:
            raise RuntimeError(f"{path} answered {status}.")
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times)


def measure(games: int, *, on_postgres: bool) -> dict[str, float]:
    with ExitStack() as stack:
        site = Site(Path(stack.enter_context(tempfile.TemporaryDirectory())), SECRET_KEY="for the benchmark only")
        site.environment |= RAISED_LIMITS
        if on_postgres:
            site.environment["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
        site.run("migrate")
        seeded = seed(site, "games", games)
        if on_postgres:
            # As autovacuum would have, had the games come over a year.
            site.run("shell", "-c", "from django.db import connection; connection.cursor().execute('VACUUM ANALYZE')")
        visitor = Visitor(stack.enter_context(site).port)
        visitor.cookies["sessionid"] = seeded["session"]
        times = {name: median_ms(visitor, path) for name, path in pages(seeded).items()}
        times |= puzzle_times(visitor, f"/m/{seeded['code']}/")
        return times | asyncio.run(refitting(site))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[10_000, 1_000_000])
    parser.add_argument("--postgres", action="store_true", help="use a throwaway PostgreSQL instead of SQLite")
    options = parser.parse_args()
    columns = [measure(games, on_postgres=options.postgres) for games in options.games]
    print(f"{'In ms':36}" + "".join(f"{games:>10,}" for games in options.games))
    for name in columns[0]:
        print(f"{name:36}" + "".join(f"{column[name]:>10.1f}" for column in columns))


if __name__ == "__main__":
    main()
