"""The scripts as pages get them. They are written as small modules, and sent joined together.

A match page has two dozen. Sent one by one they would be most of its requests, and a third larger. Joining them here,
when they are first asked for, needs no build step. It takes named imports from the same folder, each on one line,
and exports that are declarations. A test holds the modules to that.
"""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256

from tictactoe_site.assets import ASSETS

ON_EVERY_PAGE = "site"
IMPORT = re.compile(r'^import (?:(\{.*\}) from )?"\./([\w-]+)\.js";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (\w+))", re.MULTILINE)


@cache
def joined(module: str) -> str:
    """Return a module with all that it imports, as one script. What every page has is imported from that one."""
    common = _in_running_order(ON_EVERY_PAGE)
    names = ", ".join(map(_variable, common))
    if module == ON_EVERY_PAGE:
        return "\n".join([*map(_in_a_scope, common), f"export {{ {names} }};"])
    own = [each for each in _in_running_order(module) if each not in common]
    return "\n".join([f'import {{ {names} }} from "./{ON_EVERY_PAGE}.js";', *map(_in_a_scope, own)])


def watchdog() -> str:
    """Return the script that notices when another is lost. It is part of each page, so it cannot be lost itself."""
    return _source("watchdog")


def watchdog_hash() -> str:
    """Return how a Content-Security-Policy names that script."""
    return f"'sha256-{b64encode(sha256(watchdog().encode()).digest()).decode()}'"


def _in_running_order(module: str) -> list[str]:
    """Return a module after all that it imports, however indirectly, as a browser would run them."""
    imported = [each for _, name in IMPORT.findall(_source(module)) for each in _in_running_order(name)]
    return list(dict.fromkeys([*imported, module]))


def _in_a_scope(module: str) -> str:
    """Return a module as a statement that runs it, and keeps its exports in a variable."""
    source = _source(module)
    exports = ", ".join(EXPORT.findall(source))
    body = IMPORT.sub(lambda line: f"const {line[1]} = {_variable(line[2])};" if line[1] else "", source)
    return f"const {_variable(module)} = (() => {{\n{EXPORT.sub('', body)}\nreturn {{ {exports} }};\n}})();"


def _variable(module: str) -> str:
    return "$" + module.replace("-", "_")


@cache
def _source(module: str) -> str:
    """Return a module without its indentation, and without the lines that are comments."""
    lines = map(str.strip, (ASSETS / "static" / "js" / f"{module}.js").read_text(encoding="utf-8").splitlines())
    return "\n".join(line for line in lines if line and not line.startswith("//"))
