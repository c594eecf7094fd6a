"""Files that a spreadsheet opens with accents intact, and never runs as a formula."""

import csv
import io
from collections.abc import AsyncIterator, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

import xlsxwriter
from asgiref.sync import sync_to_async
from django.conf import settings
from django.http import StreamingHttpResponse
from django.utils import translation

from games.database import release_connection
from games.models import Game, Match
from games.models.game import GameQuerySet
from games.rules import Cell, Mark
from games.scratch import scratch_folder
from games.text import never_a_formula

Row = Sequence[object]
BYTE_ORDER_MARK = "\ufeff"
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
CHUNK_ROWS = 500
CHUNK_BYTES = 65_536
SHEET_ROWS = 1_000_000  # A sheet holds little more.


@dataclass(frozen=True)
class Share:
    """A part of a whole. A workbook holds it as a number, and shows it as a percentage."""

    fraction: float

    def __str__(self) -> str:
        return f"{self.fraction:.0%}"


def spreadsheet(name: str, kind: str, rows: Iterator[Row], *, is_heading_bare: bool = False) -> StreamingHttpResponse:
    """Return rows as a download: a workbook if `kind` is "xlsx", or else CSV, whose heading may go unquoted."""
    if kind == "xlsx":
        return download(f"{name}.xlsx", _workbook(rows), XLSX)
    return download(f"{name}.csv", _csv(rows, is_heading_bare), "text/csv; charset=utf-8")


def download(filename: str, chunks: Generator[bytes], content_type: str) -> StreamingHttpResponse:
    """Return a file that is sent only as fast as it is read."""
    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return StreamingHttpResponse(_one_at_a_time(chunks), content_type=content_type, headers=headers)


def chunks_of(file: IO[bytes]) -> Generator[bytes]:
    """Yield the rest of a file, and close it."""
    with file:
        while chunk := file.read(CHUNK_BYTES):
            yield chunk


async def _one_at_a_time(chunks: Generator[bytes]) -> AsyncIterator[bytes]:
    """Yield chunks as they are made. Under ASGI, Django would read a plain iterator whole before sending any."""

    def take() -> bytes | None:
        # Programs read these files, so their words do not depend on who downloads them.
        with translation.override(settings.LANGUAGE_CODE):
            chunk = next(chunks, None)
        release_connection()  # The reader may be slow to take this.
        return chunk

    while (chunk := await sync_to_async(take)()) is not None:
        yield chunk


def _csv(rows: Iterator[Row], is_heading_bare: bool) -> Generator[bytes]:
    yield BYTE_ORDER_MARK.encode()
    if is_heading_bare:
        yield (",".join(map(str, next(rows))) + "\r\n").encode()
    while text := _encode(islice(rows, CHUNK_ROWS)):
        yield text.encode()


def _workbook(rows: Iterator[Row]) -> Generator[bytes]:
    """Yield a workbook's bytes. Its cells say that they are text, so a name such as 007 or 1/2 stays as it is."""
    heading = next(rows)
    with scratch_folder("export") as folder, (folder / "book").open("w+b") as file:
        # Not `with`, which would pack an abandoned download too.
        book = xlsxwriter.Workbook(file, {"constant_memory": True, "tmpdir": str(folder), "use_zip64": True})
        percentage = book.add_format({"num_format": "0%"})
        sheet = _new_sheet(book, heading)
        for number, row in enumerate(rows):
            if number and number % SHEET_ROWS == 0:
                sheet = _new_sheet(book, heading)
            _write_row(sheet, number % SHEET_ROWS + 1, row, percentage)
            if number % CHUNK_ROWS == 0:
                yield b""  # Other requests get their turn.
        book.close()
        file.seek(0)
        yield from chunks_of(file)


def _write_row(sheet: Any, number: int, row: Row, percentage: Any) -> None:
    for column, value in enumerate(row):
        if isinstance(value, Share):
            sheet.write_number(number, column, value.fraction, percentage)
        elif not isinstance(value, str):
            sheet.write_number(number, column, value)
        elif value:
            sheet.write_string(number, column, value)


def _new_sheet(book: Any, heading: Row) -> Any:
    sheet = book.add_worksheet()
    sheet.set_column(0, len(heading) - 1, 14)
    sheet.freeze_panes(1, 0)
    sheet.write_row(0, 0, heading, book.add_format({"bold": True}))
    return sheet


def _encode(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    # Quoting all text keeps a name with a semicolon in one cell where that is the local separator.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(never_a_formula, row) for row in rows)
    return text.getvalue()


def game_rows(games: GameQuerySet, *, with_aliases: bool = False) -> Iterator[Row]:
    """Yield a heading, and a row for each game. Players have their own names, or else those that they had in it."""
    yield [
        *("Match", "Game", "Finished (UTC)", "Mode", "Size", "Win length", "X", "X is", "O", "O is"),
        *("First", "Winner", "Ending", "Voided", "Moves", "Variant", "Practice"),
    ]
    # Pages by key, so that no cursor or transaction stays open while a slow client reads.
    games = games.with_players().order_by("pk")
    last = 0
    while page := list(games.filter(pk__gt=last)[:CHUNK_ROWS]):
        yield from (_game_row(game, with_aliases) for game in page)
        last = page[-1].pk


def _game_row(game: Game, with_aliases: bool) -> Row:
    match = game.match
    return [
        match.code,
        game.number,
        f"{game.finished_at:%Y-%m-%d %H:%M:%S}" if game.finished_at else "",
        match.get_mode_display(),
        match.size,
        match.win_length,
        *_player_cells(match, Mark.X, with_aliases),
        *_player_cells(match, Mark.O, with_aliases),
        game.first,
        game.winner,
        game.get_ending_display(),
        "yes" if game.voided else "",
        spell_moves(game.position.moves),
        match.get_variant_display(),
        "yes" if match.is_practice else "",
    ]


def _player_cells(match: Match, mark: Mark, with_alias: bool) -> tuple[str, str]:
    player = match.player(mark)
    if player is None:
        return "", ""
    return match.name_of(mark) if with_alias else str(player), player.tag


def spell_moves(moves: Iterable[Cell]) -> str:
    """Return rows and columns from 1, as the board names them: "r2c2 r1c1"."""
    return " ".join(f"r{row + 1}c{column + 1}" for row, column in moves)
