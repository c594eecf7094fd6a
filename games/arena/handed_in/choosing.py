"""Which of a student's files is their player."""

import os
import re
from collections import Counter
from hashlib import sha256
from pathlib import Path

from games.arena.handed_in import names, sources

FEWEST_WHO_PASS_OVER_STARTER_CODE = 2
# By their fingerprints, since an installed package has no examples/ to compare with.
OUR_EXAMPLES = {
    "85b5996e19f33d2a",  # minimax.py
    "5a4cb8e1ce3266fa",  # random_player.py
    "56150d1e2a234542",  # win_or_block.py
}


def fingerprint(file: Path) -> str:
    """Return what identifies a Python file's text, however it was saved."""
    return sha256(sources.text_of(file).strip().encode()).hexdigest()[:16]


def starter_code(files_of_each: list[list[Path]]) -> set[Path]:
    """Return the players that came with the assignment, and so are nobody's answer."""
    return _handed_out(files_of_each).union(*map(_examples_beside_the_work, files_of_each))


def _examples_beside_the_work(files: list[Path]) -> list[Path]:
    """Return a student's unchanged copies of our examples, unless they handed in nothing else."""
    examples = [file for file in files if fingerprint(file) in OUR_EXAMPLES]
    has_own_work = any(file not in examples and not names.is_paperwork(file) for file in files)
    return examples if has_own_work else []


def _handed_out(files_of_each: list[list[Path]]) -> set[Path]:
    """Return the players that several students have unchanged, beside a rarer one."""
    players_of_each = [list(filter(sources.has_player, files)) for files in files_of_each]
    kinds = {file: (file.name, sources.text_of(file)) for players in players_of_each for file in players}
    holders = Counter(kinds.values())

    def is_rarer(other: Path, file: Path) -> bool:
        is_another = kinds[other][1] != kinds[file][1]
        return is_another and holders[kinds[other]] < holders[kinds[file]] and not names.is_spare(other.stem)

    passed_over = Counter(
        kinds[file]
        for players in players_of_each
        for file in players
        if any(is_rarer(other, file) for other in players)
    )
    return {file for file, kind in kinds.items() if passed_over[kind] >= FEWEST_WHO_PASS_OVER_STARTER_CODE}


def likeliest_player(files: list[Path], student: str) -> Path | None:
    """Return the file to play. If none has a Player, it is the one whose loading will best say what is wrong."""
    candidates = [file for file in files if sources.is_python(file) or sources.is_engine(file)]
    shared = Path(os.path.commonpath(candidates)) if candidates else Path()

    def promise(file: Path) -> tuple[object, ...]:
        """Return what speaks for a file, the weightiest first."""
        text = sources.text_of(file)
        name = str(file.relative_to(shared)).casefold()
        return (
            sources.tries_to_play(file),
            not names.is_spare(name),
            bool(sources.PLAYER_CLASS.search(text)),
            sources.is_engine(file),
            ".setval(" in text,  # A stub or an abstract class takes no cell.
            "final" in name,
            re.sub(r"[\W_]*v?\d+\W*$", "", file.stem.casefold()) in ("player", student.casefold()),
            bool(text.strip()),
            -len(file.parts),
            list(map(int, re.findall(r"\d+", name))),  # The later version.
        )

    return max(candidates, key=promise, default=None)
