"""Running a student's file as an import would, but a statement at a time."""

import ast
import codecs
import sys
from itertools import takewhile
from pathlib import Path
from types import ModuleType

from games import classic

PLAYER_NAMES = ("Player", "player")
BOARD_NAMES = ("Board", "board")
DEFINITIONS = (ast.ClassDef, ast.FunctionDef, ast.Import, ast.ImportFrom)
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
PACKAGE = "handed_in"


class StudentModule:
    def __init__(self, path: Path, home: Path) -> None:
        self._path = path
        self.statements = _read(path)
        self._futures = [each for each in self.statements if getattr(each, "module", "") == "__future__"]
        self._module = sys.modules["student"] = ModuleType("student")
        self._module.__file__ = str(path)
        self._module.__package__ = _prepare_imports(path, home)
        self._classes: dict[str, type] = {}

    @property
    def needed(self) -> int:
        """Return how many statements lead up to the player's class, and so have to work."""
        definitions = [each for each in self.statements if isinstance(each, DEFINITIONS)]
        players = [each for each in definitions if isinstance(each, ast.ClassDef) and each.name in PLAYER_NAMES]
        last = players[:1] or definitions[-1:]
        return self.statements.index(last[0]) + 1 if last else 0

    @property
    def guards(self) -> list[ast.If]:
        """Return each `if __name__ == "__main__":`."""
        return [each for each in self.statements if isinstance(each, ast.If) and ast.unparse(each.test) in MAIN_GUARDS]

    def run(self, statements: list[ast.stmt]) -> None:
        names = vars(self._module)
        for statement in statements:
            alone = ast.Module([*self._futures, statement], [])
            exec(compile(alone, self._path, "exec", dont_inherit=True), names)
            self._classes |= {name: names[name] for name in (*PLAYER_NAMES, *BOARD_NAMES) if _is_own(names.get(name))}

    def restore_classes(self) -> None:
        """Undo a test game's `player = player(1)`."""
        vars(self._module).update(self._classes)

    def own_class(self, names: tuple[str, ...]) -> type | None:
        return next((self._classes[name] for name in names if name in self._classes), None)

    def would_be_players(self) -> list[ast.ClassDef]:
        """Return its classes, those with a `makemove` first."""
        classes = [each for each in self.statements if isinstance(each, ast.ClassDef) and each.name not in BOARD_NAMES]
        return sorted(classes, key=lambda each: "def makemove" not in ast.unparse(each))


def _read(path: Path) -> list[ast.stmt]:
    raw = path.read_bytes()
    # Python itself sees to line ends and to most encodings, but not to what Notepad calls "Unicode".
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    tree = ast.parse(raw.decode("utf-16") if is_utf16 else raw, str(path))
    compile(tree, path, "exec", dont_inherit=True)  # Some syntax errors, such as a stray return, show only now.
    return tree.body


def _prepare_imports(path: Path, home: Path) -> str:
    """Let imports start from any folder up to `home`, and return the package that relative ones start from."""
    folders = [folder for folder in path.parents if folder.is_relative_to(home)]
    sys.argv = [str(path)]
    sys.dont_write_bytecode = True
    sys.path = [str(path.parent), *sys.path, *map(str, folders[1:])]
    # A folder with a dot in its name cannot be inside a package.
    inner = list(takewhile(lambda folder: "." not in folder.name, folders[:-1]))
    package = sys.modules[PACKAGE] = ModuleType(PACKAGE)
    package.__path__ = [str(folders[len(inner)])]
    return ".".join([PACKAGE, *(folder.name for folder in reversed(inner))])


def _is_own(value: object) -> bool:
    return isinstance(value, type) and value.__module__ != classic.__name__
