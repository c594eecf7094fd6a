"""Who takes part: a row for each student, with the file that plays for them or the reason that none can."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from games.arena.contestant import Contestant, Problem
from games.arena.gomocup import PLAYS_FOR_FIVE, PREFIX, WIN_LENGTH, Engine
from games.arena.handed_in import choosing, sources
from games.arena.handed_in.names import shown
from games.arena.handed_in.students import Register, Student
from games.arena.handed_in.unpacking import Unpacker
from games.arena.script import PlayerFile, Script, project_of
from games.rules import VARIANTS, Position
from games.text import printable

MOST_NAMED = 5


@dataclass(eq=False)
class Entrant:
    name: str
    source: PlayerFile | Path | str | Problem
    """A Python file, an engine, one of the computer's levels, or why there is nothing to play."""
    student: str = ""
    """Empty for the computer."""
    remarks: list[Problem] = field(default_factory=list)
    """About the other files that they handed in."""
    candidates: int = 1
    """How many of their files had a player."""

    @classmethod
    def from_file(cls, path: Path) -> "Entrant":
        """Raise ValueError unless it could be a player."""
        if path.is_dir():
            raise ValueError(f"{path} is a folder. Name one file in it.")
        if not path.is_file():
            raise ValueError(f"There is no file called {path}.")
        if not (sources.is_engine(path) or sources.is_python(path)):
            if path.name.startswith(PREFIX):
                raise ValueError(f"{path} is not executable. Try: chmod +x {path}")
            raise ValueError(f"{path} is neither a Python file nor an engine whose name starts with {PREFIX}")
        return cls(shown(path.stem), _playing(path.absolute(), []))

    @property
    def label(self) -> str:
        return self.student or self.name

    @property
    def is_engine(self) -> bool:
        return isinstance(self.source, Path)

    @property
    def notes(self) -> list[Problem]:
        """Return what is no mistake, and yet may explain a result: the files and the lines that were not used."""
        return self.remarks + (self.source.notes if isinstance(self.source, PlayerFile) else [])

    def misfit_for(self, game: Position) -> str:
        """Return why it cannot play such a game, if it cannot."""
        if VARIANTS[game.variant].block > 1:
            return "A file cannot play Ultimate, since a Board does not say which small board is next."
        return PLAYS_FOR_FIVE if self.is_engine and game.win_length != WIN_LENGTH else ""

    def contestant(self, seconds: float) -> Contestant:
        assert not isinstance(self.source, Problem), "It has nothing to play."
        if isinstance(self.source, Path):
            return Engine([str(self.source)], seconds, self.source.parent)
        return Script(self.source, seconds)


def find_entrants(paths: list[Path], levels: Iterable[str], unpacker: Unpacker) -> tuple[list[Entrant], list[Path]]:
    """Return them, and the files that are nobody's answer. Raise ValueError if there is nothing to mark."""
    for path in paths:
        if not path.exists():
            raise ValueError(f"There is no file called {path}.")
    register = Register(unpacker)
    students = register.students_in(paths)
    if len(paths) == len(students) == 1 and not set(sources.files_in(students[0].work)) - unpacker.refusals.keys():
        reason = next(iter(unpacker.refusals.values()), f"There are no Python files in {paths[0]}.")
        raise ValueError(printable(reason))

    students.sort(key=lambda student: (student.name.casefold(), student.detail))
    student_names = _told_apart([(shown(student.name), student.detail) for student in students])
    starter_code = choosing.starter_code([sources.files_in(student.work) for student in students])
    entrants = [
        _entrant_for(student, name, unpacker.refusals, starter_code)
        for student, name in zip(students, student_names, strict=True)
    ]
    _note_classmates([each.source for each in entrants if isinstance(each.source, PlayerFile)])
    entrants += [Entrant(f"computer-{level}", level) for level in dict.fromkeys(levels)]
    for entrant, name in zip(entrants, _told_apart([(each.name, each.student) for each in entrants]), strict=True):
        entrant.name = name
    return entrants, register.left_out


def _entrant_for(student: Student, name: str, refusals: Mapping[Path, str], starter_code: set[Path]) -> Entrant:
    refused = {
        path: Problem(reason) for path, reason in refusals.items() if any(map(path.is_relative_to, student.work))
    }
    files = [file for file in sources.files_in(student.work) if file not in refused]
    chosen = choosing.likeliest_player([file for file in files if file not in starter_code], student.name)
    has_own_player = chosen and sources.tries_to_play(chosen)
    remarks = list(refused.values())[:MOST_NAMED]
    if remarks and not has_own_player:
        return Entrant(name, remarks[0], name, remarks[1:])
    if starter_code.intersection(files) and not has_own_player:
        return Entrant(name, Problem("The only player in it is starter code, unchanged."), name)
    if chosen is None:
        return Entrant(name, _nothing_to_play(files), name)
    if student.borrows:
        fault = Problem(f"{chosen.name} has no class of its own called Player or player, and imports a classmate's.")
        return Entrant(shown(chosen.stem), fault, name)
    if others := [file for file in files if file != chosen and sources.tries_to_play(file)]:
        played = _listed([chosen], student.work)
        remarks.append(Problem(f"{played} was played, and not the player in {_listed(others, student.work)}."))
    return Entrant(shown(chosen.stem), _playing(chosen, student.work), name, remarks, 1 + len(others))


def _note_classmates(files: list[PlayerFile]) -> None:
    for file in files:
        file.classmates = [
            other.path for other in files if other is not file and other.path.parent == file.path.parent
        ]


def _playing(file: Path, work: list[Path]) -> PlayerFile | Path:
    if sources.is_engine(file):
        return file
    return PlayerFile(file, next((folder for folder in work if folder in file.parents), project_of(file.parent)))


def _nothing_to_play(files: list[Path]) -> Problem:
    if not files:
        return Problem("Nothing was handed in.")
    if engine := next((file for file in files if file.name.startswith(PREFIX)), None):
        return Problem(f"{engine.name} is not executable. Try: chmod +x {engine.name}")
    return Problem(f"No Python file (.py) was handed in, only {_listed(files, [])}.")


def _listed(files: list[Path], work: list[Path]) -> str:
    """Name the first few, each by its path within the student's folder."""
    homes = [next((folder for folder in work if folder in file.parents), file.parent) for file in files]
    named = [file.relative_to(home).as_posix() for file, home in zip(files, homes, strict=True)]
    more = f" and {len(named) - MOST_NAMED} more" if len(named) > MOST_NAMED else ""
    return ", ".join(named[:MOST_NAMED]) + more


def _told_apart(wanted: list[tuple[str, str]]) -> list[str]:
    """Return each name. Equal ones get their detail, as in "player (ana)", and failing that a number."""
    counts = Counter(name for name, _ in wanted)
    given: list[str] = []
    for name, detail in wanted:
        full = name
        if counts[name] > 1 and detail:
            full = detail if detail.startswith(f"{name} (") or detail == name else f"{name} ({shown(detail)})"
        numbered = (f"{full} {number}" for number in range(2, len(wanted) + 1))
        given.append(full if full not in given else next(each for each in numbered if each not in given))
    return given
