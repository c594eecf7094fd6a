"""What becomes of a request whose sender leaves."""

import asyncio

import pytest
from django.http import HttpResponse, StreamingHttpResponse

from games.server.pages import Pages


def connection(method, *more):
    scope = {"type": "http", "method": method, "path": "/", "query_string": b"", "headers": []}
    incoming = asyncio.Queue()
    for kind in ("http.request", *more):
        incoming.put_nowait({"type": kind})
    return scope, incoming


@pytest.mark.parametrize(("method", "is_answered"), [("GET", False), ("POST", True)])
async def test_a_page_that_nobody_waits_for_is_dropped_but_a_form_is_finished(method, is_answered):
    pages, answered = Pages(), []
    pages.get_response = lambda request: answered.append(request) or HttpResponse()
    scope, incoming = connection(method, "http.disconnect")
    await pages(scope, incoming.get, asyncio.Queue().put)
    assert bool(answered) is is_answered


async def test_a_download_stops_when_its_reader_leaves():
    scope, incoming = connection("GET")
    has_stopped = asyncio.Event()

    async def without_end():
        try:
            yield b"first"
            await incoming.put({"type": "http.disconnect"})
            await asyncio.Future()
        finally:
            has_stopped.set()

    pages = Pages()
    pages.get_response = lambda request: StreamingHttpResponse(without_end())
    async with asyncio.timeout(10):
        await pages(scope, incoming.get, asyncio.Queue().put)
        await has_stopped.wait()
