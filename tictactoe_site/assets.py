"""Where the templates and static files are, and which edition of them this is."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import django

# A wheel carries them inside this package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


@cache
def edition() -> str:
    """Return a text that changes whenever a static file does, or an open match page could misread the server."""
    patterns = ("templates/match/**/*.html", "templates/*/worker.js", "static/*/*")
    files = sorted(file for pattern in patterns for file in ASSETS.glob(pattern))
    files.append(_PACKAGE.parent / "games" / "http" / "scripts.py")  # It decides how scripts are sent.
    admins_files = django.__version__.encode()
    return sha256(b"".join([admins_files, *(file.read_bytes() for file in files)])).hexdigest()[:8]
