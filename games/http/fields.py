"""Reading what a page sends. From a match page, a POST and a socket message carry the same fields."""

import re
from collections.abc import Mapping

from games.refusals import Reason, Refusal
from games.rules import Cell
from games.services.actions import Action

NUMBER = re.compile(r"-?[0-9]{1,9}")


def read_action(fields: Mapping[str, object]) -> Action:
    """Return the action that a match's form asks for.

    A cell's button sends `cell`, another board's `board`, another level's `level`, and any other `action`. Hidden
    fields have the tokens.
    """
    turn, game, offer = (_number(fields.get(name, 0)) for name in ("turn", "game", "offer"))
    if "cell" in fields:
        return Action("move", read_cell(fields["cell"]), turn, game, offer)
    if "board" in fields:
        return Action("rematch", None, turn, game, offer, board=str(fields["board"]))
    if "level" in fields:
        return Action("rematch", None, turn, game, offer, level=str(fields["level"]))
    return Action(str(fields.get("action")), None, turn, game, offer)


def read_cell(value: object) -> Cell:
    """Return the row and column that a cell's button sends."""
    row, _, column = str(value).partition(",")
    return _number(row), _number(column)


def whole_number(text: str) -> int | None:
    """Return the number that a text spells, or None if it is not digits, or too long for a database."""
    return int(text) if text.isdecimal() and len(text) < 18 else None


def _number(value: object) -> int:
    if not NUMBER.fullmatch(str(value)):
        raise Refusal(Reason.MALFORMED)
    return int(str(value))
