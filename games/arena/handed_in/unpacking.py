"""Copying folders and zips into a scratch folder, within limits. A zip becomes a folder of the same name."""

import lzma
import shutil
import stat
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import mkdtemp
from zipfile import BadZipFile

from games.arena.contestant import ArenaFailure, is_shortage
from games.arena.handed_in import listing, sources

MEGABYTE = 2**20
LARGEST_FILE_MB = 100
MOST_FILES_IN_INNER_ZIP = 2_000
LARGEST_RUN_MB = 2_000
MOST_FILES_IN_RUN = 50_000
MOST_NESTED_ZIPS = 3
MOST_NESTED_FOLDERS = 20

MARKS_OF_A_REPOSITORY = (".git", ".github")
# RuntimeError is for a password, or a kind of compression that Python lacks.
UNREADABLE = (OSError, BadZipFile, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)


class TooMuch(Exception):
    """A limit would be passed. The message says which."""


@dataclass
class Allowance:
    megabytes: int
    files: int
    _bytes_spent: int = 0
    _files_spent: int = 0

    def spend(self, sizes: list[int]) -> None:
        """Take files of these sizes from it, or raise TooMuch and take none."""
        if self._bytes_spent + sum(sizes) > self.megabytes * MEGABYTE:
            raise TooMuch(f"it holds more than {self.megabytes:,} MB")
        if self._files_spent + len(sizes) > self.files:
            raise TooMuch(f"it holds more than {self.files:,} files and folders")
        self._bytes_spent += sum(sizes)
        self._files_spent += len(sizes)


class Unpacker:
    """Makes the copies. What it cannot copy leaves an empty file and a reason, so that its student gets a row."""

    def __init__(self, scratch: Path, ignored: Collection[Path] = ()) -> None:
        self._scratch = scratch
        self._ignored = {path.resolve() for path in (scratch, *ignored)}
        self._run = Allowance(LARGEST_RUN_MB, MOST_FILES_IN_RUN)
        self.refusals: dict[Path, str] = {}
        """A sentence for each place in the copy that lacks something."""
        self.repositories: set[Path] = set()
        """The copies of those folders that were Git's."""

    def unpack(self, path: Path) -> Path:
        """Return the copy of a folder or a zip. Raise TooMuch if the run as a whole is too large."""
        copy = self.new_folder(path.name)
        with self._refusing(copy):
            if path.is_dir():
                self._copy_folder(path, copy, depth=0)
            else:
                self._unzip(path, copy, allowance=None)
        self._unzip_within(copy, depth=1, shared=None)
        return copy

    def new_folder(self, name: str) -> Path:
        folder = Path(mkdtemp(dir=self._scratch), name)
        folder.mkdir(exist_ok=True)
        return folder

    def copy_again(self, path: Path, copy: Path) -> None:
        """Put a file or a folder in another place too, with the reasons for what it lacks."""
        with self._refusing(copy):
            if path.is_dir():
                shutil.copytree(path, copy, dirs_exist_ok=True)
            else:
                shutil.copyfile(path, copy)
                copy.chmod(path.stat().st_mode | stat.S_IWUSR)
        inside = [each for each in self.refusals if each.is_relative_to(path)]
        self.refusals |= {copy / each.relative_to(path): self.refusals[each] for each in inside}

    def _copy_folder(self, folder: Path, copy: Path, depth: int) -> None:
        _require_shallow(depth)
        copy.mkdir(exist_ok=True)
        if any((folder / mark).exists() for mark in MARKS_OF_A_REPOSITORY):
            self.repositories.add(copy)
        for path in listing.entries_of(folder):
            if path not in self._ignored:
                with self._refusing(copy / path.name):
                    self._copy(path, copy / path.name, depth)

    def _copy(self, path: Path, copy: Path, depth: int) -> None:
        # The teacher may link a student's folder in. A student's own link could lead to the whole disk.
        if path.is_dir() and not (depth and path.is_symlink()):
            self._admit(0)
            self._copy_folder(path, copy, depth + 1)
        elif path.is_file():
            self._admit(path.stat().st_size)
            shutil.copy(path, copy)
        else:
            raise ValueError("it is a link, or is not an ordinary file")

    def _unzip_within(self, folder: Path, depth: int, shared: Allowance | None) -> None:
        """Replace each zip by a folder. One that is inside another shares that one's allowance."""
        for path in filter(listing.is_zip, sources.files_in([folder])):
            if path in self.refusals:
                continue
            allowance = shared or Allowance(LARGEST_FILE_MB, MOST_FILES_IN_INNER_ZIP)
            with self._refusing(path):
                if sources.is_opened_by(path, list(path.parent.iterdir())) and not listing.holds_python(path):
                    continue  # It is a player's data.
                if depth > MOST_NESTED_ZIPS:
                    raise ValueError("it is inside too many other zips")
                self._unzip(path.rename(self.new_folder("packed") / "inner.zip"), path, allowance)
                self._unzip_within(path, depth + 1, allowance)

    def _unzip(self, path: Path, folder: Path, allowance: Allowance | None) -> None:
        with listing.open_zip(path) as archive:
            members = listing.members_of(archive)
            steps = {step for name in archive.namelist() for step in (Path(name), *Path(name).parents)}
            self.repositories |= {folder / step.parent for step in steps if step.name in MARKS_OF_A_REPOSITORY}
            try:
                if allowance:
                    allowance.spend([member.file_size for member in members])
            except TooMuch as error:
                raise ValueError(error) from None  # It costs one student, and not the run.
            folder.mkdir(exist_ok=True)
            for member in members:
                name = PurePosixPath(member.filename)
                if listing.leads_outside(member):
                    self.refusals[folder] = f"{name} was not read: its name leads outside {folder.name}."
                    continue
                with self._refusing(folder.joinpath(*name.parts[:MOST_NESTED_FOLDERS])):
                    _require_shallow(len(name.parent.parts))
                    self._admit(member.file_size)
                    extracted = Path(archive.extract(member, folder))
                    if (member.external_attr >> 16) & stat.S_IXUSR:
                        extracted.chmod(stat.S_IRWXU)

    def _admit(self, size: int) -> None:
        self._run.spend([size if size <= LARGEST_FILE_MB * MEGABYTE else 0])
        if size > LARGEST_FILE_MB * MEGABYTE:
            raise ValueError(f"it is larger than {LARGEST_FILE_MB} MB")

    @contextmanager
    def _refusing(self, copy: Path) -> Iterator[None]:
        """Note why `copy` could not be made, if it cannot, and go on with the rest."""
        try:
            yield
        except UNREADABLE as error:
            if is_shortage(error):
                raise ArenaFailure(f"{copy.name} could not be unpacked: {error}.") from None
            self.refusals[copy] = f"{copy.name} was not read: {_reason_for(error)}."
            _hold_the_place(copy)


def _require_shallow(depth: int) -> None:
    if depth > MOST_NESTED_FOLDERS:
        raise ValueError(f"its folders are more than {MOST_NESTED_FOLDERS} deep")


def _reason_for(error: Exception) -> str:
    match error:
        case RuntimeError() if "password" in str(error):
            return "it needs a password"
        case RuntimeError():
            return "it is compressed in an unusual way"
        case OSError(strerror=str(reason)):
            return reason.lower()
        case ValueError():
            return str(error)
    return "it is damaged, or is not what its name says"


def _hold_the_place(copy: Path) -> None:
    with suppress(OSError):  # Its name may be the very fault.
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.touch()
