"""What there is in a folder or a zip, less the litter that tools leave there."""

from pathlib import Path, PurePosixPath, PureWindowsPath
from zipfile import ZipFile, ZipInfo

LITTER = {"__MACOSX", "__pycache__", "site-packages", "node_modules", "Thumbs.db", "desktop.ini"}
MARKS_AN_ENVIRONMENT = "pyvenv.cfg"
PARTS_OF_AN_ENVIRONMENT = {MARKS_AN_ENVIRONMENT, "bin", "scripts", "lib", "lib64", "include", "share", "etc"}


def entries_of(folder: Path) -> list[Path]:
    is_environment = (folder / MARKS_AN_ENVIRONMENT).exists()
    return [path for path in sorted(folder.iterdir()) if not _is_litter(path.name, path.is_dir(), is_environment)]


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def open_zip(path: Path) -> ZipFile:
    try:
        return ZipFile(path, metadata_encoding="utf-8")  # macOS writes names so, and does not say that it has.
    except UnicodeDecodeError:
        return ZipFile(path)


def holds_python(path: Path) -> bool:
    with open_zip(path) as archive:
        return any(name.lower().endswith(".py") for name in archive.namelist())


def members_of(archive: ZipFile) -> list[ZipInfo]:
    """Return its files and folders. A folder that holds only litter is kept, since it may be a student's."""
    for member in archive.infolist():
        member.filename = member.filename.replace("\\", "/")  # As some of Windows's tools write it.
    names = {member: PurePosixPath(member.filename) for member in archive.infolist()}
    environments = {name.parent for name in names.values() if name.name == MARKS_AN_ENVIRONMENT}
    members = {}
    for member, name in names.items():
        kept = member
        for step in (name, *name.parents):
            if _is_litter(step.name, step != name or member.is_dir(), step.parent in environments):
                kept = ZipInfo(f"{step.parent}/")
        members[PurePosixPath(kept.filename)] = kept
    return [member for name, member in members.items() if name.name]


def leads_outside(member: ZipInfo) -> bool:
    name = PurePosixPath(member.filename)
    return name.is_absolute() or ".." in name.parts or PureWindowsPath(member.filename).is_absolute()


def _is_litter(name: str, is_folder: bool, is_in_environment: bool) -> bool:
    if is_in_environment and name.lower() in PARTS_OF_AN_ENVIRONMENT:
        return True
    return name in LITTER or (is_folder and name.startswith(".") and name != "..")
