"""Dividing what was handed in among the students. When in doubt, something gets a row of its own."""

from collections import defaultdict
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from games.arena.handed_in import names, sources
from games.arena.handed_in.unpacking import Unpacker, is_zip
from games.arena.script import project_of


class Student(NamedTuple):
    name: str
    detail: str
    """What tells them from a namesake: their number in Moodle or Canvas, or the folder that they were found in."""
    work: list[Path]
    """Files and folders."""
    borrows: bool = False
    """Whether their file has no Player of its own, and imports a classmate's."""


class Register:
    """Finds the students in each path that it is given, and remembers what was nobody's."""

    def __init__(self, unpacker: Unpacker) -> None:
        self._unpacker = unpacker
        self.left_out: list[Path] = []

    def students_in(self, paths: list[Path]) -> list[Student]:
        """Folders and zips are copied. A file that is named by itself stays where it is, beside whatever it needs."""
        paths = list(
            dict.fromkeys(path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in paths)
        )
        whole = [path for path in paths if path.is_dir() or is_zip(path)]
        students = []
        loose: dict[Path, list[Path]] = defaultdict(list)
        for path in paths:
            if any(folder in path.parents for folder in whole):
                continue
            entry = self._unpacker.unpack(path) if path in whole else path
            if path in whole and not names.as_upload(path):
                students += self._in_folder(entry)
            else:
                loose[path.parent].append(entry)
        for folder, entries in loose.items():
            students += self._among(entries, project_of(folder), everything=entries)
        return students

    def _in_folder(self, folder: Path) -> list[Student]:
        """Return the students of a class, or the one student whose folder it turns out to be."""
        found = self._among(sorted(folder.glob("*")), folder, everything=[folder])
        return found or [Student(names.stem_of(folder), "", [folder])]

    def _among(self, entries: list[Path], folder: Path, everything: list[Path]) -> list[Student]:
        uploads = [entry for entry in entries if names.as_upload(entry)]
        plain = [entry for entry in entries if entry not in uploads]
        helpers = self._helpers_among(plain)
        rest = [entry for entry in plain if entry not in helpers]
        if not uploads and _is_one_project(rest):
            return [Student(names.stem_of(folder), "", everything)]

        students = self._uploaders(uploads)
        folders = [entry for entry in rest if entry.is_dir()]
        if not uploads and len(rest) == len(folders) == 1:
            students += self._in_wrapper(folders[0])
        else:
            sections = _sections_among(folders)
            students += _by_name([entry for entry in rest if entry not in sections], folder)
            students += [_in_section(each, section) for section in sections for each in self._in_folder(section)]
        self.left_out += helpers
        return students

    def _in_wrapper(self, folder: Path) -> list[Student]:
        """Look inside a folder that has nothing beside it, as the one in most zips has."""
        found = self._in_folder(folder)
        if len(found) == 1 and names.is_about_the_work(found[0].name):
            return [found[0]._replace(name=names.stem_of(folder))]
        return found

    def _helpers_among(self, entries: list[Path]) -> list[Path]:
        """Return what is nobody's answer: paperwork, what another file uses, and what only tries a player out."""
        players = {names.stem_of(entry) for entry in entries if sources.has_player(entry)}
        imported = {name for entry in entries for name in sources.imported_by(entry) - {entry.stem}}
        all_code = "\n".join(map(sources.text_of, entries))

        def is_helper(entry: Path) -> bool:
            stem = names.stem_of(entry)
            if sources.has_player(entry):
                return False
            if not any(map(sources.is_python, sources.files_in([entry]))):
                return names.is_paperwork(entry) or (entry.is_file() and entry.name in all_code)
            if stem in imported or stem == "__init__":
                return True
            tried_out = set() if sources.tries_to_play(entry) else sources.imported_by(entry) & players
            return any(
                names.is_about_the_work(stem.replace(player, "player")) or stem in player for player in tried_out
            )

        return list(filter(is_helper, entries))

    def _uploaders(self, uploads: list[Path]) -> list[Student]:
        """Give each student of Moodle or Canvas a folder, in which their files have the names that they gave them."""
        students: dict[tuple[str, str], Student] = {}
        for path in sorted(
            uploads, key=lambda path: (len(path.name), path.name)
        ):  # A later upload replaces the first.
            upload = names.as_upload(path)
            assert upload
            key = upload.student, upload.id
            if key not in students:
                students[key] = Student(*key, [self._unpacker.new_folder("work")])
            (home,) = students[key].work
            first_name = names.as_first_written(upload.file)
            # Data may have been called table-1.json from the start. A module cannot have been.
            is_data = path.is_file() and not sources.is_python(path)
            for name in {first_name, upload.file} if is_data else {first_name}:
                self._unpacker.copy_again(path, home / name)
        return list(students.values())


def _is_one_project(entries: list[Path]) -> bool:
    """Return whether they are one student's, like `main.py`, `src` and `docs`: no names of people, and one player."""
    stems = map(names.stem_of, entries)
    return bool(entries) and all(map(names.is_about_the_work, stems)) and sum(map(sources.tries_to_play, entries)) == 1


def _sections_among(folders: list[Path]) -> list[Path]:
    """Return the folders that hold several students each, such as 7a and 7b."""
    downloads = [folder for folder in folders if any(map(names.as_upload, folder.iterdir()))]
    players = {folder: list(filter(sources.has_player, folder.iterdir())) for folder in folders}
    are_all_people = all(
        not names.is_about_the_work(names.stem_of(entry)) and names.stem_of(entry) != names.stem_of(folder)
        for folder, entries in players.items()
        for entry in entries
    )
    if are_all_people and any(len(entries) > 1 for entries in players.values()):
        return [folder for folder in folders if players[folder] or folder in downloads]
    return downloads


def _in_section(student: Student, section: Path) -> Student:
    is_upload = not student.work[0].is_relative_to(section)
    if is_upload or student.work == [section]:
        return student
    return student._replace(name=f"{names.stem_of(section)}/{student.name}")


def _by_name(entries: list[Path], folder: Path) -> list[Student]:
    """Return a student for each name. `ana.py`, `ana.pdf` and `ana/` are all Ana's."""
    work: dict[str, list[Path]] = defaultdict(list)
    for entry in entries:
        work[names.stem_of(entry)].append(entry)
    players = {names.stem_of(entry) for entry in entries if sources.has_player(entry)}
    assignment = _assignment_in([entry for entry in entries if entry.is_dir()], folder)
    return [
        Student(
            name.removeprefix(assignment),
            names.stem_of(folder),
            paths,
            borrows=name not in players and any(sources.imported_by(path) & players for path in paths),
        )
        for name, paths in work.items()
    ]


def _assignment_in(repositories: list[Path], folder: Path) -> str:
    """Return what GitHub Classroom has put before each student's name, as "week-3-" in week-3-ana, if anything."""
    if names.stem_of(folder).endswith("-submissions"):
        named = names.stem_of(folder).removesuffix("submissions")
        if any(each.name.startswith(named) for each in repositories):
            return named
    beginnings = zip(*(each.name.split("-")[:-1] for each in repositories), strict=False)
    shared = "".join(f"{words[0]}-" for words in takewhile(lambda words: len(set(words)) == 1, beginnings))
    have_readmes = all((each / "README.md").exists() for each in repositories)
    is_assignment = len(repositories) > 1 and (have_readmes or names.is_about_the_work(shared))
    return shared if is_assignment else ""
