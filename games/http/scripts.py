"""What a page needs to know of the site's scripts: which import which, and the one that every page holds."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256

from games.http.static import static_files

IMPORT = re.compile(r'^import .*"\./([\w-]+\.js)";$', re.MULTILINE)


@cache
def modules_of(script: str) -> frozenset[str]:
    """Return the name of a script, and those of all that it imports, however indirectly."""
    imported = IMPORT.findall(_source(script))
    return frozenset({script}).union(*map(modules_of, imported))


@cache
def watchdog() -> str:
    """Return the script that notices when another is lost. It is part of each page, so it cannot be lost itself."""
    lines = (line.strip() for line in _source("watchdog.js").splitlines())
    return "\n".join(line for line in lines if line and not line.startswith("//"))


def watchdog_hash() -> str:
    """Return how a Content-Security-Policy names that script."""
    return f"'sha256-{b64encode(sha256(watchdog().encode()).digest()).decode()}'"


def _source(script: str) -> str:
    return static_files()[f"js/{script}"].read_text(encoding="utf-8")
