"""Static files. They are small, so each is compressed when it is first asked for, and then served from memory."""

import gzip
import mimetypes
import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage

from games.http import scripts
from games.http.asgi import Application

# Under this folder, each script comes with all that it imports.
JOINED = "joined/"
# Comments are a tenth of a stylesheet on the wire. Ours are all on one line.
OUR_STYLES = "css/"
STYLE_COMMENT = re.compile(rb"/\*.*?\*/")
FOR_GOOD = b"max-age=31536000, immutable"
# For an address without the edition, as in a link's preview.
FOR_A_WHILE = b"max-age=60"
# Windows' registry may name others, under which a browser would refuse a script.
TEXT_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class EditionStorage(StaticFilesStorage):
    """Names files by their edition, so that a browser can keep them for good, and no page runs with an older one.

    The edition is a folder, which scripts that import each other then share.
    """

    def url(self, name: str | None) -> str:
        return f"{self.base_url}{settings.EDITION}/{name}"


class Answer(NamedTuple):
    headers: list[tuple[bytes, bytes]]
    body: bytes


def with_static_files(pages: Application) -> Application:
    """Answer for the static files ahead of Django, whose middleware would cost ten times as much as they do."""

    async def application(scope: Any, receive: Any, send: Any) -> None:
        is_static = scope["path"].startswith(settings.STATIC_URL) and scope["method"] in ("GET", "HEAD")
        asked = scope["path"].removeprefix(settings.STATIC_URL)
        name = asked.removeprefix(f"{settings.EDITION}/")
        if not (is_static and name in static_files()):
            await pages(scope, receive, send)
            return
        answer = _answer(name, takes_gzip=b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b""))
        life = (b"cache-control", FOR_A_WHILE if name == asked else FOR_GOOD)
        await send({"type": "http.response.start", "status": 200, "headers": [*answer.headers, life]})
        await send({"type": "http.response.body", "body": answer.body if scope["method"] == "GET" else b""})

    return application


@cache
def static_files() -> dict[str, Path]:
    """Return the site's files and admin's, by name. Nothing else is ever read for a request."""
    listed = [entry for finder in finders.get_finders() for entry in finder.list([])]
    files = {Path(name).as_posix(): Path(storage.path(name)) for name, storage in reversed(listed)}
    return files | {JOINED + file.name: file for name, file in files.items() if name.startswith("js/")}


@cache
def _answer(name: str, *, takes_gzip: bool) -> Answer:
    file = static_files()[name]
    body = _body(name, file)
    is_text = file.suffix in TEXT_TYPES
    kind = TEXT_TYPES.get(file.suffix) or mimetypes.guess_type(name)[0] or "text/plain"
    headers = {"content-type": kind, "x-content-type-options": "nosniff"}
    if is_text:
        headers["vary"] = "Accept-Encoding"
    if is_text and takes_gzip:
        headers["content-encoding"] = "gzip"
        body = gzip.compress(body, mtime=0)
    headers["content-length"] = str(len(body))
    return Answer([(header.encode(), value.encode()) for header, value in headers.items()], body)


def _body(name: str, file: Path) -> bytes:
    if name.startswith(JOINED):
        return scripts.joined(file.stem).encode()
    return STYLE_COMMENT.sub(b"", file.read_bytes()) if name.startswith(OUR_STYLES) else file.read_bytes()
