"""Saying what went wrong, and on which line of the student's own."""

import linecache
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from games.classic import Board

OURS = (Path(__file__).parents[2], Path(linecache.__file__).parent)


class Work(NamedTuple):
    """Where the student's code is."""

    file: Path
    home: Path
    classmates: frozenset[Path] = frozenset()

    def holds(self, file: Path) -> bool:
        # A file that is run where it lies may have Python, or this very project, below its home.
        is_ours = "site-packages" in file.parts or any(map(file.is_relative_to, OURS))
        return file.is_relative_to(self.home) and not is_ours and file not in self.classmates


class Place(NamedTuple):
    where: str = ""
    code: str = ""

    @classmethod
    def at(cls, file: str, line: int) -> "Place":
        return cls(f"line {line} of {Path(file).name}", linecache.getline(file, line).strip())

    @classmethod
    def of(cls, function: object) -> "Place":
        code = getattr(function, "__code__", None)
        return cls.at(code.co_filename, code.co_firstlineno) if code else cls()

    @classmethod
    def among(cls, innermost_first: Iterable[tuple[FrameType, int]], work: Work) -> "Place":
        """Return the innermost line of the file, and of another module of the student's if that was running."""
        lines = [(frame.f_code.co_filename, line) for frame, line in innermost_first]
        own = next((cls.at(*each) for each in lines if each[0] == str(work.file)), None)
        beside = next((cls.at(*each) for each in lines if work.holds(Path(each[0]))), None)
        if own and beside and own != beside:
            return cls(f"{beside.where}, called from {own.where}", beside.code)
        return own or beside or cls()


class Mistake(Exception):
    def __init__(self, what: str, place: Place, *, spoils: bool = False) -> None:
        """Describe a mistake. If it `spoils` the process, the next game gets a new one."""
        self.what, self.place, self.spoils = what, place, spoils

    @classmethod
    def in_frame(cls, what: str, frame: FrameType, work: Work, *, spoils: bool = False) -> "Mistake":
        return cls(what, Place.among(traceback.walk_stack(frame), work), spoils=spoils)


def explain(error: BaseException, work: Work) -> Mistake:
    if isinstance(error, MemoryError):
        traceback.clear_frames(error.__traceback__)
    place = Place.among(reversed(list(traceback.walk_tb(error.__traceback__))), work)
    what = f"{type(error).__name__}: {_words_of(error)}".removesuffix(": ")
    match error:
        case SyntaxError(filename=str(file), lineno=int(line)) if line and Path(file) not in work.classmates:
            return Mistake(
                f"{type(error).__name__}: {error.msg}", Place(Place.at(file, line).where, (error.text or "").strip())
            )
        case SystemExit():
            what = "It called exit(), which would end the whole program. Use return instead."
        case MemoryError():
            return Mistake("It ran out of memory (MemoryError). Does something grow for ever?", place, spoils=True)
        case RecursionError():
            what = "RecursionError: a function went on calling itself. Does it have a case in which it stops?"
        case AttributeError(obj=Board()):
            what = f"AttributeError: the board has no {error.name!r}. Read it with getval, and change it with setval."
    return Mistake(what, place)


def _words_of(error: BaseException) -> str:
    try:
        return str(error)
    except Exception:
        return ""
