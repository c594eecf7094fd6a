"""`tictactoe arena`."""

import os
import random
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from games.arena.contestant import ArenaFailure
from games.arena.entrants import Entrant, find_entrants
from games.arena.handed_in.unpacking import TooMuch, Unpacker
from games.arena.league import count_jobs, run_league
from games.arena.options import SECONDS_A_MOVE, prepare_process, seconds_a_move
from games.arena.reports import pages, plain
from games.arena.results import Results, Terms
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
    except ValueError as error:
        parser.error(str(error))
    prepare_process()
    try:
        with TemporaryDirectory(prefix="tictactoe-arena-", ignore_cleanup_errors=True) as scratch:
            results = _run(_find_entrants(parser, options, Path(scratch)), terms)
    except ArenaFailure as failure:
        parser.exit(2, f"\n{failure} That is no student's fault, so nobody has been marked.\n")
    print(f"\n{plain.as_text(results)}")
    _write_reports(results, options)
    if options.strict and any(each.problems for each in results.standings if each.entrant.student):
        sys.exit(1)


def _find_entrants(parser: ArgumentParser, options: Namespace, scratch: Path) -> list[Entrant]:
    unpacker = Unpacker(scratch, _earlier_output(options))
    try:
        entrants, left_out = find_entrants(options.paths, options.computer, unpacker)
    except ValueError as error:
        parser.error(str(error))
    except TooMuch as error:
        parser.error(f"What was handed in is too large for one run: {error}.")
    for refusal in sorted(set(unpacker.refusals.values()))[:MOST_NAMED]:
        print(printable(refusal), file=sys.stderr)
    if left_out:
        names = ", ".join(printable(f"{path.parent.name}/{path.name}") for path in left_out[:MOST_NAMED])
        print(f"Not ranked, as helpers or paperwork ({len(left_out)}): {names}", file=sys.stderr)
    return entrants


def _earlier_output(options: Namespace) -> list[Path]:
    """Return what an earlier run may have left among the students' files."""
    files = [path for path in (options.csv, options.html) if path]
    folder = options.feedback
    holds_only_pages = folder and folder.is_dir() and all(path.suffix == ".html" for path in folder.glob("[!.]*"))
    return [*files, folder] if holds_only_pages else files


def _run(entrants: list[Entrant], terms: Terms) -> Results:
    # A log would keep every state of the bar.
    pause = 0.1 if sys.stderr.isatty() else 5
    with tqdm(total=count_jobs(entrants, terms), desc="Checks and games", unit="", mininterval=pause) as bar:
        return run_league(entrants, terms, bar.update)


def _write_reports(results: Results, options: Namespace) -> None:
    """Write all that can be written, and then exit if some could not."""
    texts = {
        path: form(results) for path, form in ((options.csv, plain.as_csv), (options.html, pages.as_html)) if path
    }
    if options.feedback:
        texts |= {options.feedback / name: page for name, page in pages.as_feedback(results).items()}
    failures = []
    for path, text in texts.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8", newline="")
        except OSError as error:
            failures.append(f"{path} could not be written: {error.strerror}. Is it open in another program?")
    if failures:
        sys.exit("\n".join(failures))


def _parser() -> ArgumentParser:
    description = "Check players written in Python, and rank them. This runs their code, and is no sandbox."
    parser = ArgumentParser("tictactoe arena", description=description)
    add = parser.add_argument
    add("paths", nargs="+", type=Path, metavar="PATH", help="a folder, a zip, a Python file or a pbrain- engine")
    add("--size", type=int, help="the board's size, 3 to 19 (default: 3)")
    add("--win", type=int, help="how many in a row win (default: the size)")
    add("--games", type=int, default=2, help="for each pairing (default: 2)")
    add("--seconds", type=seconds_a_move, default=SECONDS_A_MOVE, help="for each move (default: %(default)g)")
    add("--computer", action="append", default=[], type=str.lower, choices=LEVELS, help="add ours; may be repeated")
    add("--seed", type=int, default=random.randrange(10_000), help="makes a run repeat (default: a new one)")
    add("--csv", type=_report_file, metavar="FILE", help="write a marks sheet")
    add("--html", type=_report_file, metavar="FILE", help="write a report, with every game")
    add("--feedback", type=_report_folder, metavar="DIR", help="write each student a page of their own findings")
    add("--strict", action="store_true", help="exit with 1 if any file fails a check")
    return parser


def _report_file(text: str) -> Path:
    """Check it now, so that a long run is not wasted."""
    path = Path(text)
    if path.suffix.lower() in (".py", ".zip"):
        raise ArgumentTypeError(f"{path} looks like students' work, which would be overwritten")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise ArgumentTypeError(f"{path} is not a file that can be written. Does its folder exist?")
    return path


def _report_folder(text: str) -> Path:
    path = Path(text)
    existing = next(each for each in (path, *path.absolute().parents) if each.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise ArgumentTypeError(f"{path} is not a folder that can be written to")
    return path
