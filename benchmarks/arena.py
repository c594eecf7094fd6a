"""`make bench-arena`: how long `tictactoe arena` takes over a class, and what a game costs as the class grows."""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness.site import ROOT

GAMES_A_PAIRING = 2


def seconds_for(students: int) -> float:
    """Time a whole run, checks and reports included, over that many copies of one of the examples."""
    with tempfile.TemporaryDirectory() as folder:
        (handed_in := Path(folder, "class")).mkdir()
        for number in range(students):
            shutil.copy(ROOT / "examples" / "win_or_block.py", handed_in / f"student{number}.py")
        options = ["--games", str(GAMES_A_PAIRING), "--strict", "--csv", "marks.csv", "--html", "report.html"]
        command = [sys.executable, str(ROOT / "manage.py"), "arena", "class", *options]
        began = time.monotonic()
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        return time.monotonic() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[30, 150])
    for students in parser.parse_args().students:
        games = students * (students - 1) // 2 * GAMES_A_PAIRING
        seconds = seconds_for(students)
        print(
            f"{students} students: {games:,} games in {seconds:.0f} s, {1000 * seconds / games:.1f} ms each",
            flush=True,
        )


if __name__ == "__main__":
    main()
