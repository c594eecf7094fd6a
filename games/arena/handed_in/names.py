"""What the name of a file or a folder says about whose it is."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from games.text import printable

# Ana Ruiz_1001_assignsubmission_file_/, or the same followed by a file's name.
MOODLE = re.compile(r"(?P<name>.+?)(?:_(?P<id>\d+))?_+assignsubmission_[a-z]+_?(?P<file>.*)")
# okoroben_LATE_1002_55502_player-1.py, or okoroben_1002_link.html.
CANVAS = re.compile(
    r"(?P<name>.+?)_(?:LATE_|late_)?(?P<id>\d+)_(?:(?P<number>\d+)_|(?=(?:text|link)\.html$))(?P<file>.+)"
)
SHORTEST_ID = 3
MONTHS_AND_DAYS = range(1, 32)
# Canvas adds a number or a UUID to a name that it has had from that student before. A browser adds " (1)".
RESUBMITTED = re.compile(r"(?:-[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}|-\d+| \(\d+\))+(?=\.\w+$)")

# For what is kept beside the real player, for the other parts of a project, and for the player itself.
SPARE_WORDS = "old|tests?|testing|copy|backup|draft|examples?|sample|starter|template|random|opponent|human|easy"
SUPPORT_WORDS = f"{SPARE_WORDS}|main|run|play|demo|board|helpers?|utils?|data|docs?|setup|conftest"
WORK_WORDS = (
    f"{SUPPORT_WORDS}|players?|tic|tac|toe|ttt|game|my|new|final|fixed|v|version|ai|bot|minimax|src|source|lib|app|"
    "code|assignment|homework|hw|lab|week|project|solution|submissions?|part|try|attempt|first|second|medium|perfect"
)
ONLY_WORDS = r"[\W\d_]*(?:(?:{})[\W\d_]*)+"
SECTION = re.compile(
    r"\d{1,2}\W?[a-z]|late|(?:mon|tues|wednes|thurs|fri)day|"
    r"(?:class|group|section|period|year)(?:[\W_]+\w{1,3}|\d*[a-z]?\d*)",
    re.IGNORECASE,
)
PAPERWORK = re.compile(
    r"readme|licen[cs]e|requirements|makefile|index|notes|instructions|assignment|rubric|marks|grades|report|results|"
    r"feedback|roster|v?env",
    re.IGNORECASE,
)
DATA_SUFFIXES = {
    *(".csv", ".tsv", ".xlsx", ".ods", ".log", ".json", ".toml", ".yaml", ".yml", ".ini", ".cfg", ".lock"),
    *(".pkl", ".pickle", ".npy", ".db", ".bin", ".dat", ".lz4", ".dll", ".so"),
}


class Upload(NamedTuple):
    """What Moodle or Canvas has written into a name."""

    student: str
    id: str
    file: str
    """What the student called it. Empty for the folder that holds all their files."""
    number: int | None = None
    """Canvas's, which is higher for a later upload. Moodle has none."""


def as_upload(path: Path) -> Upload | None:
    if parts := MOODLE.fullmatch(path.name):
        return Upload(parts["name"], parts["id"] or "", parts["file"])
    parts = CANVAS.fullmatch(path.name)
    if not parts or (len(parts["id"]) < SHORTEST_ID and is_about_the_work(parts["name"])):  # As hw_1_1001_ana.py
        return None
    number = int(parts["number"] or 0)
    if number in MONTHS_AND_DAYS:  # As player_2026_10_05.py
        return None
    return Upload(parts["name"], parts["id"], parts["file"], number)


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
    return bool(re.fullmatch(ONLY_WORDS.format(WORK_WORDS), name, re.IGNORECASE))


def is_support(name: str) -> bool:
    """Return whether it is what a project calls a part other than its player, such as `main` or `tests`."""
    return bool(re.fullmatch(ONLY_WORDS.format(SUPPORT_WORDS), name, re.IGNORECASE))


def is_spare(name: str) -> bool:
    """Return whether it suggests something kept beside the real work, as `player_old` does."""
    return bool(re.search(rf"(?<![a-z])(?:{SPARE_WORDS})(?![a-z])", name, re.IGNORECASE))


def is_paperwork(path: Path) -> bool:
    """Return whether it is a README, a table or the like, which lies among the files and is nobody's answer."""
    return bool(PAPERWORK.fullmatch(stem_of(path))) or (path.is_file() and path.suffix.lower() in DATA_SUFFIXES)
