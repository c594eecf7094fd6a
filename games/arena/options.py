"""What the commands that run other people's players have in common."""

import io
import signal
import sys
from argparse import ArgumentTypeError
from pathlib import Path

from games.arena.entrants import Entrant

SECONDS_A_MOVE = 2.0
LONGEST_MOVE = 3600


def seconds_a_move(text: str) -> float:
    try:
        if 0 < float(text) <= LONGEST_MOVE:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"must be a number above 0, and up to {LONGEST_MOVE}, not {text!r}")


def player_file(text: str) -> Entrant:
    try:
        return Entrant.from_file(Path(text))
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def print_notes(entrant: Entrant) -> None:
    """Say which lines of a file that has loaded were skipped."""
    for note in entrant.notes:
        print(f"Note: {note.in_full()}")


def prepare_process() -> None:
    """Make a request to stop tidy up as Ctrl-C does, and let any name be printed, whatever the terminal."""
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and signal.getsignal(getattr(signal, name)) is signal.SIG_DFL:
            signal.signal(getattr(signal, name), signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
