"""A season's tables as spreadsheets, with a row for each member and a column for each event."""

from collections.abc import Iterator

from games.clubs.tables import Line, Tables
from games.tournaments.presenting.points import as_number
from games.web.exports import Row


def ladder_rows(tables: Tables) -> Iterator[Row]:
    yield ["rank", "name", "rating", "margin", "games", "wins", "ties", "losses", *_event_headings(tables)]
    for rank, line in tables.ladder:
        yield [rank or "", line.name, *(line.rating or ("", "")), line.record.games, *line.record, *_event_cells(line)]


def season_rows(tables: Tables) -> Iterator[Row]:
    yield ["rank", "name", "points", "events", *_event_headings(tables)]
    for rank, line in tables.points:
        yield [rank or "", line.name, as_number(line.points), line.events_played, *_event_cells(line)]


def _event_headings(tables: Tables) -> list[str]:
    return [f"event {event.number} ({event.tournament.created_at:%Y-%m-%d})" for event in tables.events]


def _event_cells(line: Line) -> Row:
    return ["" if points is None else as_number(points) for points in line.points_by_event]
