"""Telling the game that a student plays at the bottom of their file from the lines that set their player up."""

import ast
from collections.abc import Callable
from itertools import chain

PLAYER_NAMES = ("Player", "player")
BOARD_NAMES = ("Board", "board")
PLAYS_A_GAME = {"makemove", "input", "exit", "quit"}
IMPORTS = (ast.Import, ast.ImportFrom)
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, *IMPORTS)


class Sorting:
    """Below the player's class, the definitions are kept, and whatever sets up a name that the player uses."""

    def __init__(self, body: list[ast.stmt]) -> None:
        self._body = body
        self._defined = {each.name: each for each in body if isinstance(each, ast.ClassDef | ast.FunctionDef)}
        classes = [name for name in (*PLAYER_NAMES, *BOARD_NAMES) if isinstance(self._defined.get(name), ast.ClassDef)]
        own = [self._defined.pop(name) for name in classes]
        players = [each for each in own if each.name in PLAYER_NAMES]
        methods = (each for player in players for each in player.body if isinstance(each, ast.FunctionDef))
        self._defined |= {f".{each.name}": each for each in methods}
        # The class's own attributes, as `_name_of` writes them.
        attributes = {
            f".{node.attr}" for each in players for node in ast.walk(each) if isinstance(node, ast.Attribute)
        }
        self._needed = (self._names(_used_by, *own) | attributes | {*PLAYER_NAMES}) - {*classes}
        start = min(map(body.index, players)) if players else _last_definition_in(body)
        self._skipped = [each for each in body[start + 1 :] if not isinstance(each, DEFINITIONS)]
        self._keep_the_setting_up()

    @property
    def kept(self) -> list[ast.stmt]:
        return [each for each in self._body if each not in self._skipped]

    @property
    def missed_line(self) -> int | None:
        """The first that is skipped although it changes something that the player uses."""
        modules = {name for each in self._body if isinstance(each, IMPORTS) for name in _set_by(each)}
        tables = self._needed - modules - {*PLAYER_NAMES}
        return next((each.lineno for each in self._skipped if self._names(_changed_by, each) & tables), None)

    def _keep_the_setting_up(self) -> None:
        of_the_game = {*PLAYER_NAMES, *PLAYS_A_GAME}
        for statement in self._skipped:
            if self._names(_used_by, statement) & of_the_game:
                of_the_game |= self._names(_set_by, statement) - self._needed
        for statement in self._skipped[::-1]:
            used, assigned = self._names(_used_by, statement), self._names(_set_by, statement)
            # A call may fill a table or start a game. What else it is given tells which.
            changed = assigned if (used - assigned) & of_the_game else self._names(_changed_by, statement)
            if changed & self._needed and not used & PLAYS_A_GAME:
                self._skipped.remove(statement)
                self._needed |= used - {*PLAYER_NAMES, *BOARD_NAMES}

    def _names(self, find: Callable[[ast.stmt], set[str]], *statements: ast.stmt) -> set[str]:
        """What `find` gives for them, and for the functions and classes that they use, and so on."""
        reached = list(statements)
        for each in reached:
            reached += {self._defined[name] for name in _used_by(each) & self._defined.keys()}.difference(reached)
        return {name for each in reached for name in find(each) - _local_to(each)}


def _last_definition_in(body: list[ast.stmt]) -> int:
    return max((index for index, each in enumerate(body) if isinstance(each, DEFINITIONS)), default=0)


def _name_of(node: ast.AST) -> str:
    """`table` for `table[0].cells`, and `.table` for `Player.table[0]`. Empty if it begins with no name."""
    match node:
        case ast.Attribute(ast.Name("Player" | "player" | "cls"), attribute):
            return f".{attribute}"
        case ast.Attribute(value) | ast.Subscript(value):
            return _name_of(value)
        case ast.Name(name):
            return name
    return ""


def _used_by(statement: ast.stmt) -> set[str]:
    """The names from outside it that it uses, and any method that plays."""
    attributes = [node for node in ast.walk(statement) if isinstance(node, ast.Attribute)]
    before_a_dot = {node.value for node in attributes}
    names = {_name_of(node) for node in ast.walk(statement) if node not in before_a_dot} - {""}
    return (names - _local_to(statement)) | ({node.attr for node in attributes} & PLAYS_A_GAME)


def _set_by(statement: ast.stmt) -> set[str]:
    imported = {node.asname or node.name for node in ast.walk(statement) if isinstance(node, ast.alias)}
    return {_name_of(node) for node in _stored_by(statement)} - {""} | imported


def _changed_by(statement: ast.stmt) -> set[str]:
    """What it sets, and what it may fill: `table` in `table.append(1)`, and in `fill(table)`."""
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    names = {node.id for node in _stored_by(statement) if isinstance(node, ast.Name)}
    parts = chain(_stored_by(statement), (call.func for call in calls))
    filled = {_name_of(node) for node in parts if not isinstance(node, ast.Name)}
    if filled & names:  # As `row` in `for row in table: row.append(1)`, it may be another name for anything there.
        return _used_by(statement)
    return _set_by(statement) | (filled | {_name_of(each) for call in calls for each in call.args}) - {""}


def _stored_by(statement: ast.stmt) -> list[ast.AST]:
    return [node for node in ast.walk(statement) if isinstance(getattr(node, "ctx", None), ast.Store)]


def _local_to(statement: ast.stmt) -> set[str]:
    if not isinstance(statement, DEFINITIONS):
        return set()
    nodes = list(ast.walk(statement))
    assigned = {node.id for node in _stored_by(statement) if isinstance(node, ast.Name)}
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (assigned | {node.arg for node in nodes if isinstance(node, ast.arg)}) - shared
