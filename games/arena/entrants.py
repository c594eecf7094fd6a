"""Finding the players among the files that were handed in."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from games.arena.contestant import Contestant
from games.arena.gomocup import PLAYS_FOR_FIVE, PREFIX, WIN_LENGTH, Engine
from games.arena.script import Script
from games.rules import VARIANTS, Position
from games.text import printable

# Searched for as text, since the file may not be valid Python.
PLAYER_CLASS = re.compile(r"^\W*class\s+[Pp]layer\b", re.MULTILINE)
IMPORT = re.compile(r"^\W*(?:from|import)\s(.*)", re.MULTILINE)
NOT_HANDED_IN = ("__MACOSX", "__pycache__", "__init__.py", "site-packages")


class Entrant(NamedTuple):
    name: str
    source: Path | str
    """A file, or one of the computer's levels."""

    @classmethod
    def from_file(cls, path: Path) -> "Entrant":
        """Raise ValueError unless it could be a player."""
        if path.is_dir():
            raise ValueError(f"{path} is a folder. Name one file in it.")
        if not path.is_file():
            raise ValueError(f"There is no file called {path}.")
        if not (_is_engine(path) or _is_python(path)):
            if path.name.startswith(PREFIX):
                raise ValueError(f"{path} is not executable. Try: chmod +x {path}")
            raise ValueError(f"{path} is neither a Python file nor an engine whose name starts with {PREFIX}")
        return cls(_shown(path.stem), path.absolute())

    @property
    def is_engine(self) -> bool:
        return isinstance(self.source, Path) and _is_engine(self.source)

    @property
    def is_handed_in(self) -> bool:
        return isinstance(self.source, Path)

    def misfit_for(self, game: Position) -> str:
        """Why it cannot play such a game, if it cannot."""
        if VARIANTS[game.variant].block > 1:
            return "A file cannot play Ultimate, since a Board does not say which small board is next."
        return PLAYS_FOR_FIVE if self.is_engine and game.win_length != WIN_LENGTH else ""

    def contestant(self, seconds: float) -> Contestant:
        if isinstance(self.source, Path) and self.is_engine:
            return Engine([str(self.source)], seconds, self.source.parent)
        return Script(self.source, seconds)


def find_entrants(paths: Iterable[Path], levels: Iterable[str]) -> tuple[list[Entrant], list[Path]]:
    """With the files that are not players. Raise ValueError for a path that holds none."""
    files: dict[Path, Entrant] = {}
    others = []
    for path in paths:
        inside = list(_files_in(path))
        found = [each for each in inside if _is_python(each) or _is_engine(each)] if path.is_dir() else [path]
        if not found:
            raise ValueError(f"There are no Python files in {path}. If they are zipped, unzip them first.")
        files |= {each.resolve(): Entrant.from_file(each) for each in found}
        others += [each for each in inside if each not in found]
    helpers = _helpers_among([path for path, entrant in files.items() if not entrant.is_engine])
    players = [entrant for path, entrant in files.items() if path not in helpers]
    computers = [Entrant(f"computer-{level}", level) for level in dict.fromkeys(levels)]
    return _named_apart(players + computers), sorted({each.resolve() for each in others} | helpers)


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        not_environments = (name for name in folders if not Path(parent, name, "pyvenv.cfg").exists())
        folders[:] = sorted(filter(_is_handed_in, not_environments))
        yield from filter(Path.is_file, (Path(parent, name) for name in sorted(names) if _is_handed_in(name)))


def _helpers_among(paths: list[Path]) -> set[Path]:
    """Those with no player of their own that another file imports, or that import a player to try it out."""
    texts = {path: _text_of(path) for path in paths}
    imports = {
        path: {path.parent / word for word in re.findall(r"\w+", " ".join(IMPORT.findall(text)))}
        for path, text in texts.items()
    }
    imported = {module for modules in imports.values() for module in modules}
    players = {path.with_suffix("") for path, text in texts.items() if PLAYER_CLASS.search(text)}
    return {
        path
        for path in paths
        if path.with_suffix("") not in players
        and (path.with_suffix("") in imported or path.parent in imported or imports[path] & players)
    }


def _named_apart(entrants: list[Entrant]) -> list[Entrant]:
    """Equal names get their folders, as in "player (ana)", and failing that a number."""
    counts, named = Counter(each.name for each in entrants), dict[str, Entrant]()
    for entrant in entrants:
        name = entrant.name
        if counts[name] > 1 and isinstance(entrant.source, Path):
            namesakes = {
                each.source.parent for each in entrants if each.name == name and isinstance(each.source, Path)
            }
            name = f"{name} ({_shown(_told_apart(entrant.source.parent, namesakes))})"
        free = next(
            each for n in range(1, len(entrants) + 1) if (each := f"{name} {n}" if n > 1 else name) not in named
        )
        named[free] = entrant._replace(name=free)
    return list(named.values())


def _told_apart(folder: Path, folders: set[Path]) -> str:
    """Its path below what they all share, to the depth at which no two are alike."""
    shared = len(Path(os.path.commonpath(folders)).parts)
    depth = next(depth for depth in count(shared) if len({each.parts[:depth] for each in folders}) == len(folders))
    return "/".join(folder.parts[shared:depth]) or folder.name


def _text_of(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""  # Loading it will say why.


def _is_handed_in(name: str) -> bool:
    return not name.startswith(".") and name not in NOT_HANDED_IN


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py"


def _is_engine(path: Path) -> bool:
    # Windows calls every file executable.
    can_run = path.suffix.lower() in (".exe", ".bat") if os.name == "nt" else os.access(path, os.X_OK)
    return path.name.startswith(PREFIX) and can_run


def _shown(name: str) -> str:
    return unicodedata.normalize("NFC", printable(name))
