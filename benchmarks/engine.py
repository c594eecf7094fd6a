"""`make bench-engine`: how well the computer plays and reviews, or how it does against another engine."""

import argparse
import shlex
from collections.abc import Iterator
from pathlib import Path

from benchmarks.ladder import BOARDS, climb
from benchmarks.perfection import count_errors
from benchmarks.reviews import review_losses
from benchmarks.sparring import spar

PARTS = [*BOARDS, "5x5", "reviews"]


def measure(options: argparse.Namespace) -> Iterator[str]:
    if program := options.against:
        command = [str(Path(program).resolve())] if Path(program).is_file() else shlex.split(program)
        yield spar(command, options.seconds, range(options.seed, options.seed + options.openings))
        return
    for part in options.only:
        if part == "5x5":
            yield from count_errors(options.positions)
        elif part == "reviews":
            yield review_losses(options.reviews)
        else:
            yield from climb(part, getattr(options, BOARDS[part][1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="only these parts")
    parser.add_argument("--small", type=int, default=1000, help="games a pair on 3×3 and 4×4, variants too")
    parser.add_argument("--large", type=int, default=20, help="games a pair on 15×15")
    parser.add_argument("--ultimate", type=int, default=20, help="games a pair of Ultimate")
    parser.add_argument("--positions", type=int, default=30, help="on 5×5, for each number of marks")
    parser.add_argument("--reviews", type=int, default=100, help="lost games to review")
    sparring = parser.add_argument_group("instead of all that")
    sparring.add_argument("--against", metavar="PROGRAM", help="an engine that speaks the Gomocup protocol")
    sparring.add_argument("--openings", type=int, default=30, help="each is played from both sides")
    sparring.add_argument("--seed", type=int, default=0, help="of the first opening")
    sparring.add_argument("--seconds", type=float, default=1, help="for each move")
    for line in measure(parser.parse_args()):
        print(line, flush=True)


if __name__ == "__main__":
    main()
