"""Reading and running a student's file."""

import ast
import codecs
import sys
from pathlib import Path
from types import ModuleType


def read(path: Path) -> list[ast.stmt]:
    raw = path.read_bytes()
    # Python itself sees to line ends and to most encodings, but not to what Notepad calls "Unicode".
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return ast.parse(raw.decode("utf-16") if is_utf16 else raw, str(path)).body


def run(statements: list[ast.stmt], path: Path) -> ModuleType:
    module = sys.modules["student"] = ModuleType("student")
    module.__file__, sys.argv, sys.dont_write_bytecode = str(path), [str(path)], True
    sys.path.insert(0, str(path.parent))
    exec(compile(ast.Module(statements, []), path, "exec", dont_inherit=True), vars(module))
    return module
