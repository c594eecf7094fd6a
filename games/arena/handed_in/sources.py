"""What Python files hold. They may not parse, so they are searched as text."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from games.arena.gomocup import PREFIX

PLAYER_CLASS = re.compile(r"^\W*class\s+[Pp]layer\b", re.MULTILINE)
# A move under any class's name, or another class that is given the name.
NEARLY_A_PLAYER = re.compile(
    r"^\s*def\s+make_?move\b|^player\s*=\s*[a-z][\w.]*\s*$|^from\s.*\sas\s+player\b", re.MULTILINE | re.IGNORECASE
)
FROM_IMPORT = re.compile(r"^\W*from\s+([\w.]+)\s+import\s+([\w, ]*)", re.MULTILINE)
PLAIN_IMPORT = re.compile(r"^\W*import\s+([\w., ]+)", re.MULTILINE)


def files_in(paths: Iterable[Path]) -> list[Path]:
    """Return the files among them, and those in the folders among them, unless they are hidden."""
    return [file for path in paths for file in sorted([path, *path.rglob("[!.]*")]) if file.is_file()]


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
    """Return whether it has a player, or something close to one."""
    return has_player(path) or any(NEARLY_A_PLAYER.search(text_of(file)) for file in files_in([path]))


def imported_by(path: Path) -> set[str]:
    """Return the module or the package that each of its imports begins with."""
    text = text_of(path)
    modules = PLAIN_IMPORT.findall(text)
    modules += [module.lstrip(".") or names for module, names in FROM_IMPORT.findall(text)]
    return {name for listed in modules for name in re.findall(r"(?:^|,)\s*(\w+)", listed)}


def is_opened_by(path: Path, others: list[Path]) -> bool:
    """Return whether one of them has its name as a string."""
    quoted = re.compile(rf"""["'/]{re.escape(path.name)}["']""")
    return any(quoted.search(text_of(other)) for other in others)


def text_of(path: Path) -> str:
    """Return a Python file's text, well enough to search. Anything else has none."""
    try:
        raw = path.read_bytes() if is_python(path) else b""
    except OSError:
        return ""  # Loading it will say why.
    # Only ASCII is searched for, and UTF-16 is that with a zero after each letter.
    return "\n".join(raw.replace(b"\0", b"").decode("ascii", errors="ignore").splitlines())
