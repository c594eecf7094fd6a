"""Where the templates and static files are, and which edition of them this is."""

from functools import cache
from hashlib import sha256
from pathlib import Path

import django

from tictactoe_site import VERSION

# A wheel carries them inside this package; a checkout keeps them beside it.
_PACKAGE = Path(__file__).resolve().parent
ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent


@cache
def edition() -> str:
    """Changes whenever a static file does, or an open match page could stop understanding the server."""
    patterns = ("templates/match/**/*.html", "templates/site/worker.js", "static/*/*")
    files = sorted(file for pattern in patterns for file in ASSETS.glob(pattern))
    # Admin's files come with Django, and another version of this site may join its scripts differently.
    versions = f"{django.__version__} {VERSION}".encode()
    return sha256(b"".join([versions, *(file.read_bytes() for file in files)])).hexdigest()[:8]
