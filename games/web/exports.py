"""CSV that a spreadsheet opens with accents intact, and never runs as a formula."""

import csv
import io
import unicodedata
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from itertools import islice

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.translation import gettext as _

from games.database import release_connection
from games.models import Game
from games.models.game import GameQuerySet
from games.rules import Cell

Row = Sequence[object]
BYTE_ORDER_MARK = "\ufeff"
CHUNK_ROWS = 500


def csv_response(filename: str, rows: Iterator[Row]) -> StreamingHttpResponse:
    # An async iterator, because under ASGI Django would read a plain one whole before sending any of it.
    async def chunks() -> AsyncIterator[str]:
        yield BYTE_ORDER_MARK
        while chunk := await sync_to_async(_encode)(islice(rows, CHUNK_ROWS)):
            yield chunk

    headers = {"Content-Disposition": f'attachment; filename="{filename}"'}
    return StreamingHttpResponse(chunks(), content_type="text/csv; charset=utf-8", headers=headers)


def _encode(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    # Quoting all text keeps a name with a semicolon in one cell where that is the local separator.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_as_text, row) for row in rows)
    release_connection()  # The reader may be slow to take this.
    return text.getvalue()


def _as_text(value: object) -> object:
    if isinstance(value, str) and unicodedata.normalize("NFKC", value).lstrip().startswith(tuple("=+-@")):
        return f"'{value}"
    return value


def game_rows(games: GameQuerySet) -> Iterator[Row]:
    yield [
        *(_("Match"), _("Game"), _("Finished (UTC)"), _("Mode"), _("Size"), _("Win length")),
        *("X", _("X is"), "O", _("O is"), _("First"), _("Winner"), _("Ending"), _("Voided"), _("Moves")),
        _("Variant"),
    ]
    # Pages by key, so that no cursor or transaction stays open while a slow client reads.
    games, last = games.with_players().order_by("pk"), 0
    while page := list(games.filter(pk__gt=last)[:CHUNK_ROWS]):
        yield from map(_game_row, page)
        last = page[-1].pk


def _game_row(game: Game) -> Row:
    match = game.match
    players = [(str(player), player.tag) if player else ("", "") for player in (match.player_x, match.player_o)]
    return [
        *(match.code, game.number, f"{game.finished_at:%Y-%m-%d %H:%M:%S}" if game.finished_at else ""),
        *(match.get_mode_display(), match.size, match.win_length, *players[0], *players[1], game.first),
        *(
            game.winner,
            game.get_ending_display(),
            _("yes") if game.voided else "",
            spell_moves(game.position.moves),
            match.get_variant_display(),
        ),
    ]


def spell_moves(moves: Iterable[Cell]) -> str:
    """Rows and columns from 1, as the board names them: "r2c2 r1c1"."""
    return " ".join(f"r{row + 1}c{column + 1}" for row, column in moves)
