"""Copying folders and zips into a scratch folder, within limits. A zip becomes a folder of the same name."""

import lzma
import shutil
import stat
import zlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath, PureWindowsPath
from tempfile import mkdtemp
from zipfile import BadZipFile, ZipFile, ZipInfo

from games.arena.contestant import ArenaFailure, is_shortage

MEGABYTE = 2**20
LARGEST_FILE_MB = 100
MOST_FILES_IN_INNER_ZIP = 2_000
LARGEST_RUN_MB = 2_000
MOST_FILES_IN_RUN = 50_000
MOST_NESTED_ZIPS = 4
MOST_NESTED_FOLDERS = 20

LITTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
MARKS_AN_ENVIRONMENT = "pyvenv.cfg"
PARTS_OF_AN_ENVIRONMENT = {MARKS_AN_ENVIRONMENT, "bin", "scripts", "lib", "lib64", "include", "share", "etc"}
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
    """What cannot be copied leaves an empty file in its place, and a reason, so that its student still gets a row."""

    def __init__(self, scratch: Path, ignored: Collection[Path] = ()) -> None:
        self._scratch = scratch
        self._ignored = {path.resolve() for path in (scratch, *ignored)}
        self._run = Allowance(LARGEST_RUN_MB, MOST_FILES_IN_RUN)
        self.refusals: dict[Path, str] = {}
        """A sentence for each place in the copy that lacks something."""

    def unpack(self, path: Path) -> Path:
        """Return the copy of a folder or a zip. Raise TooMuch if the run as a whole is too large."""
        copy = self.new_folder(path.resolve().name)
        if path.is_dir():
            self._copy_folder(path.resolve(), copy, depth=0)
        else:
            with self._refusing(copy):
                self._unzip(path, copy, depth=1, allowance=None)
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
        with self._refusing(copy):
            _require_shallow(depth)
            copy.mkdir(exist_ok=True)
            is_environment = (folder / MARKS_AN_ENVIRONMENT).exists()
            for path in sorted(folder.iterdir()):
                if not _is_litter(path.name, is_environment) and path not in self._ignored:
                    self._copy(path, copy / path.name, depth)

    def _copy(self, path: Path, copy: Path, depth: int) -> None:
        with self._refusing(copy):
            # The teacher may link a student's folder in. A student's own link could lead to the whole disk.
            if path.is_dir() and not (depth and path.is_symlink()):
                self._run.spend([0])
                self._copy_folder(path, copy, depth + 1)
            elif not path.is_file():
                raise ValueError("it is a link, or is not an ordinary file")
            elif is_zip(path):
                self._unzip(path, copy, depth=1, allowance=_for_an_inner_zip())
            else:
                self._admit(path.stat().st_size)
                shutil.copy(path, copy)

    def _unzip(self, path: Path, folder: Path, depth: int, allowance: Allowance | None) -> None:
        """An `allowance` is shared with the zips inside. One that was named by the teacher has none."""
        if depth > MOST_NESTED_ZIPS:
            raise ValueError(f"it is inside {MOST_NESTED_ZIPS} other zips")
        with _open(path) as archive:
            members = _members_of(archive)
            if allowance:
                try:
                    allowance.spend([member.file_size for member in members])
                except TooMuch as error:
                    raise ValueError(error) from None
            folder.mkdir(exist_ok=True)
            for member in members:
                self._extract(archive, member, folder, depth, allowance)

    def _extract(
        self, archive: ZipFile, member: ZipInfo, folder: Path, depth: int, allowance: Allowance | None
    ) -> None:
        name = PurePosixPath(member.filename)
        if name.is_absolute() or ".." in name.parts or PureWindowsPath(member.filename).is_absolute():
            self.refusals[folder] = f"{name} was not read: its name leads outside {folder.name}."
            return
        with self._refusing(folder.joinpath(*name.parts[:MOST_NESTED_FOLDERS])):
            _require_shallow(len(name.parent.parts))
            self._admit(member.file_size)
            path = Path(archive.extract(member, folder))
            if is_zip(path):
                packed = path.rename(self.new_folder("packed") / "inner.zip")
                self._unzip(packed, path, depth + 1, allowance or _for_an_inner_zip())
            elif (member.external_attr >> 16) & stat.S_IXUSR:
                path.chmod(stat.S_IRWXU)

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


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _for_an_inner_zip() -> Allowance:
    return Allowance(LARGEST_FILE_MB, MOST_FILES_IN_INNER_ZIP)


def _open(path: Path) -> ZipFile:
    """macOS writes names in UTF-8, and does not say so."""
    try:
        return ZipFile(path, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return ZipFile(path)


def _members_of(archive: ZipFile) -> list[ZipInfo]:
    """Return all but the litter. A folder that holds nothing else is kept, since it may be a student's."""
    for member in archive.infolist():
        member.filename = member.filename.replace("\\", "/")  # As some of Windows's tools write it.
    names = {member: PurePosixPath(member.filename) for member in archive.infolist()}
    environments = {name.parent for name in names.values() if name.name == MARKS_AN_ENVIRONMENT}
    members = {}
    for member, name in names.items():
        steps = [*reversed(name.parents), name]
        litter = next((step for step in steps if _is_litter(step.name, step.parent in environments)), None)
        kept = ZipInfo(f"{litter.parent}/") if litter else member
        members[PurePosixPath(kept.filename)] = kept
    return [member for name, member in members.items() if name.name]


def _is_litter(name: str, is_in_environment: bool) -> bool:
    if is_in_environment and name.lower() in PARTS_OF_AN_ENVIRONMENT:
        return True
    return name in LITTER or (name.startswith(".") and name != "..")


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
