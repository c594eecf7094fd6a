"""Running a student's file, less any game that they play at the bottom of it to try it out."""

import ast
import sys
from pathlib import Path
from types import ModuleType

PLAYER_NAMES = ("Player", "player")
BOARD_NAMES = ("Board", "board")
STARTS_A_GAME = {*PLAYER_NAMES, *BOARD_NAMES, "makemove", "input", "exit", "quit"}
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)


def load(path: Path) -> ModuleType:
    # As bytes, so that Python itself sees to the encoding and the line ends.
    tree = ast.parse(path.read_bytes(), str(path))
    tree.body = without_own_game(tree.body)
    module = sys.modules["student"] = ModuleType("student")
    module.__file__, sys.argv, sys.dont_write_bytecode = str(path), [str(path)], True
    sys.path.append(str(path.parent))
    exec(compile(tree, path, "exec", dont_inherit=True), vars(module))
    return module


def without_own_game(body: list[ast.stmt]) -> list[ast.stmt]:
    """Below the player's class, from the first statement that would start a game, keep only the definitions."""
    starters = set(STARTS_A_GAME)
    functions = [each for each in body if isinstance(each, ast.FunctionDef)]
    while more := {each.name for each in functions if _names_called(each) & starters} - starters:
        starters |= more
    players = [
        index for index, each in enumerate(body) if isinstance(each, ast.ClassDef) and each.name in PLAYER_NAMES
    ]
    for index in range(players[0] if players else 0, len(body)):
        if not _only_defines(body[index]) and _names_called(body[index]) & starters:
            return body[:index] + list(filter(_only_defines, body[index:]))
    return body


def _only_defines(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets=[ast.Name(name)], value=value) if name not in STARTS_A_GAME:
            return not any(isinstance(node, ast.Name) for node in ast.walk(value))  # A constant.
    return isinstance(statement, DEFINITIONS)


def _names_called(statement: ast.stmt) -> set[str]:
    called = (node.func for node in ast.walk(statement) if isinstance(node, ast.Call))
    return {getattr(each, "id", None) or getattr(each, "attr", "") for each in called}
