"""The parts of a club's pages that are the same for everyone."""

from typing import Any

from django.template.loader import render_to_string

from games.clubs.models import Season
from games.clubs.queries import Room
from games.clubs.tables import on_show, tables_at
from games.models.codes import spell_code
from games.tournaments.presenting.turning import page_on_show
from games.web.links import SharedLink

ROWS_ON_SCREEN = 10


def render_room(room: Room, following: str) -> str:
    """Render every part that shows who is here. A page has only those that are for its viewer."""
    return render_to_string("clubs/room_parts.html", {"club": room.club, "room": room, "following_room": following})


def render_tables(season: Season, stamp: str, following: str, *, number: int) -> str:
    """Render a season. `number` is its own, or 0 on a page that follows whichever is running."""
    seasons = season.club.seasons.order_by("number")
    context = _tables_context(season, stamp) | {"following": following, "seasons": seasons, "number": number}
    return render_to_string("clubs/tables.html", context)


def render_screen(room: Room, season: Season, stamp: str, following: str, link: SharedLink, turn: int) -> str:
    context = _tables_context(season, stamp)
    context |= {table: page_on_show(context[table], ROWS_ON_SCREEN, turn) for table in ("ladder", "points")}
    context |= {"room": room, "following": following, "link": link, "code": spell_code(room.club.code)}
    return render_to_string("clubs/projected.html", context)


def _tables_context(season: Season, stamp: str) -> dict[str, Any]:
    club = season.club
    tables = tables_at(season, stamp)
    return {
        "club": club,
        "season": season,
        "events": tables.events[::-1],
        "ladder": on_show(tables.ladder, hides_lower_half=club.hides_lower_half),
        "points": on_show(tables.points, hides_lower_half=club.hides_lower_half),
    }
