"""What Python files hold, and which of a student's is the player. They may not parse, so this reads text."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from games.arena.gomocup import PREFIX
from games.arena.handed_in.names import is_spare

PLAYER_CLASS = re.compile(r"^\W*class\s+[Pp]layer\b", re.MULTILINE)
PLAYER_ALIAS = re.compile(r"^[Pp]layer\s*=\s*[\w.]+\s*$|^from\s.*\sas\s+[Pp]layer\b", re.MULTILINE)
MOVE_METHOD = re.compile(r"^\s*def\s+make_?move\b", re.MULTILINE | re.IGNORECASE)
FROM_IMPORT = re.compile(r"^\W*from\s+([\w.]+)\s+import\s+([\w, ]*)", re.MULTILINE)
PLAIN_IMPORT = re.compile(r"^\W*import\s+([\w., ]+)", re.MULTILINE)


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Return the files among them, and those in the folders among them."""
    return [file for path in paths for file in sorted([path, *path.rglob("*")]) if file.is_file()]


def is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def is_engine(path: Path) -> bool:
    # Windows calls every file executable.
    can_run = path.suffix.lower() in (".exe", ".bat") if os.name == "nt" else os.access(path, os.X_OK)
    return path.name.startswith(PREFIX) and can_run


def has_player(path: Path) -> bool:
    """Return whether a file is an engine or has a class called Player, or a folder holds such a file."""
    return any(is_engine(file) or PLAYER_CLASS.search(text_of(file)) for file in files_in([path]))


def tries_to_play(path: Path) -> bool:
    """Return whether it has a player, or a `makemove` under any class's name."""
    return has_player(path) or any(MOVE_METHOD.search(text_of(file)) for file in files_in([path]))


def imported_by(path: Path) -> set[str]:
    """Return the module or the package that each of its imports begins with."""
    text = text_of(path)
    modules = PLAIN_IMPORT.findall(text)
    modules += [module.lstrip(".") or names for module, names in FROM_IMPORT.findall(text)]
    return {name for listed in modules for name in re.findall(r"(?:^|,)\s*(\w+)", listed)}


def likeliest_player(files: list[Path], student: str) -> Path | None:
    """Return the file to play. If none has a Player, it is the one whose loading will best say what is wrong."""
    candidates = [file for file in files if is_python(file) or is_engine(file)]
    shared = Path(os.path.commonpath(candidates)) if candidates else Path()

    def promise(file: Path) -> tuple[int, ...]:
        text = text_of(file)
        return (
            has_player(file) or bool(PLAYER_ALIAS.search(text)) or bool(MOVE_METHOD.search(text)),
            not is_spare(str(file.relative_to(shared))),
            bool(PLAYER_CLASS.search(text)),
            is_engine(file) or bool(PLAYER_ALIAS.search(text)),
            bool(MOVE_METHOD.search(text)),
            file.stem.casefold() in ("player", student.casefold()),
            bool(text.strip()),
            -len(file.parts),
        )

    return max(candidates, key=promise, default=None)


def text_of(path: Path) -> str:
    """Return a Python file's text, well enough to search. Anything else has none."""
    try:
        raw = path.read_bytes() if is_python(path) else b""
    except OSError:
        return ""  # Loading it will say why.
    # Only ASCII is searched for, and UTF-16 is that with a zero after each letter.
    return "\n".join(raw.replace(b"\0", b"").decode("ascii", errors="ignore").splitlines())
