"""`tictactoe arena`."""

import os
import random
import sys
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from games.arena import reports
from games.arena.entrants import find_entrants
from games.arena.league import Terms, count_jobs, run_league
from games.arena.options import SECONDS_A_MOVE, prepare_process, seconds_a_move
from games.engine import LEVELS
from games.rules import Position
from games.text import printable

MOST_GAMES = 1000
MOST_NAMED = 60


def main(arguments: Sequence[str]) -> None:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if not 1 <= options.games <= MOST_GAMES:
        parser.error(f"The number of games must be from 1 to {MOST_GAMES}, not {options.games}.")
    try:
        terms = Terms(Position(options.size, options.win), options.games, options.seconds, options.seed)
        entrants, left_out = find_entrants(options.paths, options.computer)
    except ValueError as error:
        parser.error(str(error))
    prepare_process()
    if left_out:
        names = ", ".join(printable(f"{path.parent.name}/{path.name}") for path in left_out[:MOST_NAMED])
        print(f"Not ranked, as helpers or not Python ({len(left_out)}): {names}", file=sys.stderr)
    # A log would keep every state of the bar.
    pause = 0.1 if sys.stderr.isatty() else 5
    with tqdm(total=count_jobs(entrants, terms), desc="Checks and games", unit="", mininterval=pause) as bar:
        results = run_league(entrants, terms, bar.update)
    print(f"\n{reports.as_text(results)}")
    for path, report in ((options.csv, reports.as_csv), (options.html, reports.as_html)):
        try:
            if path:
                path.write_text(report(results), encoding="utf-8", newline="")
        except OSError as error:
            sys.exit(f"{path} could not be written: {error.strerror}. Is it open in another program?")


def _parser() -> ArgumentParser:
    description = "Check players written in Python, and rank them. This runs their code, and is no sandbox."
    parser = ArgumentParser("tictactoe arena", description=description)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a Python file, a pbrain- engine, or a folder of them")
    add("--size", type=int, help="the board's size, 3 to 19 (default: 3)")
    add("--win", type=int, help="how many in a row win (default: the size)")
    add("--games", type=int, default=2, help="for each pairing (default: 2)")
    add("--seconds", type=seconds_a_move, default=SECONDS_A_MOVE, help="for each move (default: %(default)g)")
    add("--computer", action="append", default=[], type=str.lower, choices=LEVELS, help="add ours; may be repeated")
    add("--seed", type=int, default=random.randrange(10_000), help="makes a run repeat (default: a new one)")
    add("--csv", type=_report_file, metavar="FILE", help="write a marks sheet")
    add("--html", type=_report_file, metavar="FILE", help="write a report, with every game")
    return parser


def _report_file(text: str) -> Path:
    """Asked first, so that a long run is not wasted."""
    path = Path(text)
    if path.suffix.lower() == ".py":
        raise ArgumentTypeError(f"{path} looks like a player, which would be overwritten")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ArgumentTypeError(f"{path} is not a file that can be written. Does its folder exist?")
    return path
