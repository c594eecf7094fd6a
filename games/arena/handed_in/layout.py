"""Telling from a folder's contents what kind of folder it is. In doubt, it is better to have a row too many."""

from itertools import takewhile
from pathlib import Path

from games.arena.handed_in import names, sources
from games.arena.script import SOURCE_FOLDERS

# Nobody hands in so many players with names of their own.
FEWEST_FILES_OF_A_SECTION = 4


def entries_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("[!.]*"))


def uploads_among(entries: list[Path]) -> dict[Path, names.Upload]:
    """Return those that Moodle or Canvas has named, and not those that only have numbers in their names."""
    uploads = {entry: upload for entry in entries if (upload := names.as_upload(entry))}
    if any(upload.number is None for upload in uploads.values()):
        return uploads
    uploaders = {upload.id for upload in uploads.values()}
    are_all_alike = len(uploaders) == 1 and len(uploads) >= FEWEST_FILES_OF_A_SECTION  # As cs_101_2026_ana.py
    return uploads if any(map(sources.tries_to_play, uploads)) and not are_all_alike else {}


def helpers_among(entries: list[Path]) -> list[Path]:
    """Return what is nobody's answer: paperwork, what another file uses, and what only tries a player out."""
    players = {names.stem_of(entry) for entry in entries if sources.has_player(entry)}
    imported = {name for entry in entries for name in sources.imported_by(entry) - {entry.stem}}

    def is_helper(entry: Path) -> bool:
        stem = names.stem_of(entry)
        if sources.has_player(entry):
            return False
        if not any(map(sources.is_python, sources.files_in([entry]))):
            return names.is_paperwork(entry) or (entry.is_file() and sources.is_opened_by(entry, entries))
        if stem in imported or stem == "__init__":
            return True
        tried_out = set() if sources.tries_to_play(entry) else sources.imported_by(entry) & players
        return any(_is_named_for(stem, player) for player in tried_out)

    return list(filter(is_helper, entries))


def is_one_project(entries: list[Path], *, is_repository: bool) -> bool:
    """Return whether they are one student's, as `main.py`, `src` and `docs` are: one player, and no people's names."""
    main_parts = [
        entry
        for entry in entries
        if not names.is_support(names.stem_of(entry)) or (entry.is_file() and sources.has_player(entry))
    ]
    if is_repository:
        main_parts = list(filter(sources.tries_to_play, main_parts))
    if len(main_parts) != 1:
        return False
    (part,) = main_parts
    # A folder called "homework" may as well hold the whole class.
    return names.is_about_the_work(names.stem_of(part)) if part.is_file() else part.name in SOURCE_FOLDERS


def sections_among(folders: list[Path]) -> list[Path]:
    """Return those of a class's folders that hold several students, and are not one student's."""
    people = [_named_apart(_players_in(folder), folder) for folder in folders]
    everyone = [entry.name for entries in people for entry in entries]
    have_several_each = len(folders) > 1 and all(len(entries) > 1 for entries in people)
    # Had the assignment asked for several players, their names would come up again and again.
    if have_several_each and len(set(everyone)) == len(everyone):
        return folders
    return list(filter(is_section, folders))


def is_section(folder: Path) -> bool:
    """Return whether a folder looks, by itself, as if it held several students."""
    entries = entries_in(folder)
    if uploads_among(entries):
        return True
    players = _players_in(folder)
    people = _named_apart(players, folder)
    if names.SECTION.fullmatch(names.stem_of(folder)):
        return bool(people) if players else len(_named_apart(entries, folder)) > 1
    are_most_people = len(people) > len(players) / 2
    folders = [entry for entry in people if entry.is_dir()]
    return are_most_people and (len(folders) > 1 or len(people) >= FEWEST_FILES_OF_A_SECTION)


def has_several_authors(folder: Path) -> bool:
    """Return whether the players in it, however deep, are under more than one name that could be a person's."""
    authors = set()
    for file in filter(sources.tries_to_play, sources.files_in([folder])):
        way_up = [path for path in (file, *file.parents) if folder in path.parents]
        authors.update(_named_apart(way_up, folder)[:1])
    return len(authors) > 1


def assignment_in(repositories: list[Path], folder: Path, sections: list[Path]) -> str:
    """Return what GitHub Classroom has put before each student's name, as "week-3-" in week-3-ana, if anything."""
    if names.stem_of(folder).endswith("-submissions"):
        named = names.stem_of(folder).removesuffix("submissions")
        if any(each.name.startswith(named) for each in repositories):
            return named
    beginnings = zip(*(each.name.split("-")[:-1] for each in repositories), strict=False)
    shared = "".join(f"{words[0]}-" for words in takewhile(lambda words: len(set(words)) == 1, beginnings))
    have_readmes = all((each / "README.md").exists() for each in repositories)
    are_sections = sections == repositories  # As lab-1 and lab-2 may be.
    is_assignment = len(repositories) > 1 and (have_readmes or (names.is_about_the_work(shared) and not are_sections))
    return shared if is_assignment else ""


def _players_in(folder: Path) -> list[Path]:
    return list(filter(sources.tries_to_play, entries_in(folder)))


def _named_apart(entries: list[Path], folder: Path) -> list[Path]:
    """Return those whose names say more than the folder's does, and so could be other people's."""
    return [entry for entry in entries if not _is_named_for(names.stem_of(entry), names.stem_of(folder))]


def _is_named_for(name: str, owner: str) -> bool:
    """Return whether a name says no more than the owner's does, as `main`, `test_ana` and `ana_v2` do of `ana`."""
    return names.is_about_the_work(name.replace(owner, "player")) or owner.startswith(f"{name}_")
