import gzip
import re

import pytest
from channels.testing import HttpCommunicator
from django.templatetags.static import static

from games.http import scripts
from games.http.static import static_files, with_static_files


async def pages(scope, receive, send):
    await send({"type": "http.response.start", "status": 404, "headers": []})
    await send({"type": "http.response.body", "body": b""})


async def get(path, method="GET", encoding=b"gzip, br"):
    request = HttpCommunicator(with_static_files(pages), method, path, headers=[(b"accept-encoding", encoding)])
    response = await request.get_response()
    return response | {"headers": dict(response["headers"])}


async def test_a_file_is_compressed_for_whoever_takes_that_and_kept_for_good():
    for name in ("js/match.js", "img/icon.svg", "admin/css/base.css"):
        packed, plain = await get(static(name)), await get(static(name), encoding=b"identity")
        assert gzip.decompress(packed["body"]) == plain["body"] == static_files()[name].read_bytes()
        assert b"immutable" in packed["headers"][b"cache-control"]
        assert b"content-encoding" not in plain["headers"]


async def test_our_styles_lose_their_comments_and_nothing_else():
    for name in filter(lambda name: name.startswith("css/"), static_files()):
        rules = [line for line in static_files()[name].read_text().splitlines() if not line.strip().startswith("/*")]
        sent = gzip.decompress((await get(static(name)))["body"]).decode()
        assert sent.split() == " ".join(rules).split(), name


async def test_an_address_without_this_edition_is_never_kept_for_good():
    assert (await get("/static/img/icon.png"))["headers"][b"cache-control"] == b"max-age=60"
    assert (await get("/static/00000000/js/match.js"))["status"] == 404


async def test_only_listed_files_are_read():
    for path in ("/static/../manage.py", "/static/joined/nothing.js", "/static/js/", "js/match.js"):
        assert (await get(path))["status"] == 404
    assert (await get(static("js/match.js"), "POST"))["status"] == 404


@pytest.mark.parametrize(
    "file", [file for name, file in static_files().items() if name.startswith("js/")], ids=lambda file: file.name
)
def test_every_module_is_written_so_that_it_can_be_joined(file):
    source = file.read_text()
    rest = scripts.EXPORT.sub("", scripts.IMPORT.sub("", source))
    assert not re.search(r"^(import|export|await)\b|\bimport[.(]", rest, re.MULTILINE)
    assert not any(" as " in names for names, _ in scripts.IMPORT.findall(source))
    assert all(line.count("`") % 2 == 0 for line in source.splitlines())  # Lines are trimmed.
