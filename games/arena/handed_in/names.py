"""What the name of a file or a folder says about whose it is."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from games.text import printable

# Ana Ruiz_1001_assignsubmission_file_/, or the same followed by a file's name.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z]+_?(?P<file>.*)")
# okoroben_LATE_1002_55502_player-1.py, or okoroben_1002_link.html.
CANVAS = re.compile(r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+)_(?:\d+_|(?=(?:text|link)\.html$))(?P<file>.+)")
# Canvas numbers a file whose name it has had from that student before, and so does a browser's download.
RESUBMITTED = re.compile(r"(?:-\d+| \(\d+\))+(?=\.\w+$)")

SPARE_WORDS = "old|test|tests|testing|copy|backup|draft|example|examples|sample|starter|template|random|opponent"
WORK_WORDS = (
    f"{SPARE_WORDS}|player|players|tic|tac|toe|ttt|game|main|run|play|demo|my|new|final|fixed|v|version|ai|bot|"
    "minimax|board|helper|helpers|util|utils|src|source|lib|app|code|data|doc|docs|setup|conftest|init|"
    "assignment|homework|hw|lab|week|project|solution|submission"
)
ABOUT_THE_WORK = re.compile(rf"[\W\d_]*(?:(?:{WORK_WORDS})[\W\d_]*)+", re.IGNORECASE)
SPARE = re.compile(rf"(?<![a-z])(?:{SPARE_WORDS})(?![a-z])", re.IGNORECASE)
PAPERWORK = re.compile(
    r"readme|licen[cs]e|requirements|makefile|notes|instructions|assignment|rubric|marks|grades|report|feedback|v?env",
    re.IGNORECASE,
)
DATA_SUFFIXES = {
    *(".csv", ".tsv", ".xlsx", ".ods", ".html", ".md", ".log", ".json", ".toml", ".yaml", ".yml", ".ini", ".cfg"),
    *(".lock", ".pkl", ".pickle", ".npy", ".db", ".bin", ".dat", ".lz4", ".dll", ".so"),
}


class Upload(NamedTuple):
    """What Moodle or Canvas has written into a name."""

    student: str
    id: str
    file: str
    """What the student called it. Empty for the folder that holds all their files."""


def as_upload(path: Path) -> Upload | None:
    if parts := MOODLE.fullmatch(path.name):
        return Upload(parts["name"], parts["id"] or "", parts["file"])
    parts = CANVAS.fullmatch(path.name)
    if parts and not is_about_the_work(parts["name"]):
        return Upload(parts["name"], parts["id"], parts["file"])
    return None


def as_first_written(name: str) -> str:
    return RESUBMITTED.sub("", name)


def stem_of(path: Path) -> str:
    """Return the name without its ending. A folder has none, unless it was a zip."""
    has_ending = not path.is_dir() or path.suffix.lower() == ".zip"
    return path.stem.removesuffix(".tar") if has_ending else path.name


def shown(name: str) -> str:
    return unicodedata.normalize("NFC", printable(name)) or "?"


def is_about_the_work(name: str) -> bool:
    """Return whether it is one that any student might use, such as `player_v2` or `src`, and so names nobody."""
    return bool(ABOUT_THE_WORK.fullmatch(name))


def is_spare(name: str) -> bool:
    """Return whether it suggests something kept beside the real work, as `player_old` does."""
    return bool(SPARE.search(name))


def is_paperwork(path: Path) -> bool:
    """Return whether it is a README, a table or the like, which lies among the files and is nobody's answer."""
    return bool(PAPERWORK.fullmatch(stem_of(path))) or (path.is_file() and path.suffix.lower() in DATA_SUFFIXES)
