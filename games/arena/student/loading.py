"""Running a student's file, less any game that they play at the bottom of it to try it out."""

import ast
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

PLAYER_NAMES = ("Player", "player")
BOARD_NAMES = ("Board", "board")
PLAYS_A_GAME = {"makemove", "input", "exit", "quit"}
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)

skipped_lines: dict[str, int] = {}
"""By the names that skipped statements would have set."""


def load(path: Path) -> ModuleType:
    # As bytes, so that Python itself sees to the encoding and the line ends.
    tree = ast.parse(path.read_bytes(), str(path))
    kept = without_own_game(tree.body)
    skipped_lines.update({name: each.lineno for each in tree.body if each not in kept for name in _set_by(each)})
    tree.body = kept
    module = sys.modules["student"] = ModuleType("student")
    module.__file__, sys.argv, sys.dont_write_bytecode = str(path), [str(path)], True
    sys.path.insert(0, str(path.parent))
    exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
    return module


def without_own_game(body: list[ast.stmt]) -> list[ast.stmt]:
    """Below the player's class, keep the definitions, and whatever sets up a name that the player uses."""
    defined = {each.name: each for each in body if isinstance(each, ast.ClassDef | ast.FunctionDef)}
    own = [defined.pop(name) for name in (*PLAYER_NAMES, *BOARD_NAMES) if isinstance(defined.get(name), ast.ClassDef)]
    players = [each for each in own if each.name in PLAYER_NAMES]
    start = min(map(body.index, players)) if players else _after_the_last_definition(body)

    def reached_from(*statements: ast.stmt) -> list[ast.stmt]:
        """With the functions and classes that they use, and so on."""
        reached = list(statements)
        for each in reached:
            reached += [defined[name] for name in _used_by(each) & defined.keys() if defined[name] not in reached]
        return reached

    def names(find: Callable[[ast.stmt], set[str]], *statements: ast.stmt) -> set[str]:
        return {name for each in reached_from(*statements) for name in find(each)}

    needed, classes = names(_used_by, *own) | {*PLAYER_NAMES}, {each.name for each in own}
    kept = [each for index, each in enumerate(body) if index <= start or isinstance(each, DEFINITIONS)]
    below = [each for each in body if each not in kept]
    of_the_game = {*PLAYER_NAMES, *PLAYS_A_GAME}
    for statement in below:
        if names(_used_by, statement) & of_the_game:
            of_the_game |= names(_set_by, statement) - needed
    for statement in reversed(below):
        used, assigned = names(_used_by, statement), names(_set_by, statement)
        # A call may fill a table or start a game. What else it is given tells which.
        changed = assigned if (used - assigned) & of_the_game else assigned | names(_given_to_calls_by, statement)
        if changed & needed - classes and not used & PLAYS_A_GAME:
            kept.append(statement)
            needed |= used
    return [each for each in body if each in kept]


def _after_the_last_definition(body: list[ast.stmt]) -> int:
    return max((index for index, each in enumerate(body) if isinstance(each, DEFINITIONS)), default=0)


def _used_by(statement: ast.stmt) -> set[str]:
    """The names from outside it that it uses, and the methods that it calls."""
    names = {node.id for node in ast.walk(statement) if isinstance(node, ast.Name)}
    methods = {node.attr for node in ast.walk(statement) if isinstance(node, ast.Attribute)}
    return (names - _local_to(statement)) | (methods & PLAYS_A_GAME)


def _set_by(statement: ast.stmt) -> set[str]:
    return set(_targets(statement)) - _local_to(statement)


def _given_to_calls_by(statement: ast.stmt) -> set[str]:
    """As `table` is in `table.append(1)`, and in `fill(table)`."""
    calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
    given = (each for call in calls for each in (getattr(call.func, "value", None), *call.args))
    return {each.id for each in given if isinstance(each, ast.Name)} - _local_to(statement)


def _targets(statement: ast.stmt) -> Iterator[str]:
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.Subscript(ast.Name(name), _, ast.Store()):
                yield name
            case ast.Attribute(ast.Name(name), _, ast.Store()):
                yield name
            case ast.alias(name, alias):
                yield alias or name


def _local_to(statement: ast.stmt) -> set[str]:
    if not isinstance(statement, DEFINITIONS):
        return set()
    nodes = list(ast.walk(statement))
    assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    shared = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    return (assigned | {node.arg for node in nodes if isinstance(node, ast.arg)}) - shared
