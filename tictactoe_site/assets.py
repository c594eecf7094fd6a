"""Where the templates and static files are, and which edition of them this is."""

from functools import cache
from hashlib import sha256
from pathlib import Path

# A wheel carries them inside this package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


@cache
def edition() -> str:
    """Changes whenever an open match page could stop understanding the server."""
    patterns = ("templates/match/**/*.html", "static/js/*.js", "static/css/*.css")
    files = sorted(file for pattern in patterns for file in ASSETS.glob(pattern))
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]
