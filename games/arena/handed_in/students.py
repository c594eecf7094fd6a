"""Dividing what was handed in among the students."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from games.arena.handed_in import layout, names, sources
from games.arena.handed_in.listing import is_zip
from games.arena.handed_in.unpacking import Unpacker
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
    """Finds the students in the paths that it is given, and remembers what was nobody's."""

    def __init__(self, unpacker: Unpacker) -> None:
        self._unpacker = unpacker
        self._uploads: dict[Path, names.Upload] = {}
        self.left_out: list[Path] = []

    def students_in(self, paths: list[Path]) -> list[Student]:
        """Return them all. Folders and zips are copied, and a file that is named by itself stays where it is."""
        copies = []
        named_files: dict[Path, list[Path]] = defaultdict(list)
        for path in _outermost(paths):
            entry = self._unpacker.unpack(path) if path.is_dir() or is_zip(path) else path
            if entry.is_dir() and not names.as_upload(entry):
                copies.append(entry)
            else:
                named_files[path.parent].append(entry)

        if len(copies) > 1 and not any(map(_is_a_class, copies)):  # As in `tictactoe arena ana/ ben/`.
            students = [_owner_of(copy, [copy]) for copy in copies]
        else:
            students = [student for copy in copies for student in self._in_folder(copy)]
        for folder, entries in named_files.items():
            students += self._among(entries, project_of(folder), everything=entries)
        return students + self._uploaders()

    def _in_folder(self, folder: Path) -> list[Student]:
        """Return the students of a class, or the one student whose folder it turns out to be."""
        uploads_so_far = len(self._uploads)
        found = self._among(layout.entries_in(folder), folder, everything=[folder])
        return found if found or len(self._uploads) > uploads_so_far else [_owner_of(folder, [folder])]

    def _among(self, entries: list[Path], folder: Path, everything: list[Path]) -> list[Student]:
        """Return the students among a folder's entries. Those of Moodle and Canvas are kept for `_uploaders`."""
        uploads = layout.uploads_among(entries)
        self._uploads |= uploads
        plain = [entry for entry in entries if entry not in uploads]
        helpers = layout.helpers_among(plain)
        rest = [entry for entry in plain if entry not in helpers]
        if not uploads and layout.is_one_project(rest, is_repository=folder in self._unpacker.repositories):
            return [_owner_of(folder, everything)]

        self.left_out += helpers
        folders = [entry for entry in rest if entry.is_dir()]
        if not uploads and len(rest) == len(folders) == 1:  # As most zips have it.
            return self._in_folder(folders[0])
        likely_sections = layout.sections_among(folders)
        assignment = layout.assignment_in(folders, folder, likely_sections)
        sections = [] if assignment else likely_sections
        students = _by_name([entry for entry in rest if entry not in sections], folder, assignment)
        for section in sections:
            students += [
                each._replace(name=f"{names.stem_of(section)}/{each.name}") for each in self._in_folder(section)
            ]
        return students

    def _uploaders(self) -> list[Student]:
        """Give each student of Moodle or Canvas a folder, where their files have the names that they gave them."""
        students: dict[tuple[str, str], Student] = {}
        oldest_first = sorted(self._uploads.items(), key=lambda each: each[1].number or 0)
        for path, upload in oldest_first:
            key = upload.student, upload.id or path.parent.name
            if key not in students:
                students[key] = Student(*key, [self._unpacker.new_folder("work")])
            (home,) = students[key].work
            self._unpacker.copy_again(path, home / names.as_first_written(upload.file))
            if path.is_file() and not sources.is_python(path):  # It may have been table-1.json from the start.
                self._unpacker.copy_again(path, home / upload.file)
        return list(students.values())


def _outermost(paths: list[Path]) -> list[Path]:
    """Return each once, in full, and none that is inside another. A link to a file keeps its own name."""
    full = dict.fromkeys(path.resolve() if path.is_dir() else path.parent.resolve() / path.name for path in paths)
    return [path for path in full if full.keys().isdisjoint(path.parents)]


def _is_a_class(folder: Path) -> bool:
    return layout.is_section(folder) or layout.has_several_authors(folder)


def _owner_of(folder: Path, work: list[Path]) -> Student:
    return Student(names.stem_of(folder), "", work)


def _by_name(entries: list[Path], folder: Path, assignment: str) -> list[Student]:
    """Return a student for each name. `ana.py`, `ana.pdf` and `ana/` are all Ana's."""
    work: dict[str, list[Path]] = defaultdict(list)
    for entry in entries:
        work[names.stem_of(entry)].append(entry)
    players = {names.stem_of(entry) for entry in entries if sources.has_player(entry)}
    students = []
    for name, paths in work.items():
        borrows = name not in players and any(sources.imported_by(path) & players for path in paths)
        students.append(Student(name.removeprefix(assignment), names.stem_of(folder), paths, borrows))
    return students
