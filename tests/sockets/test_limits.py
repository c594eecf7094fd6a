"""Past each limit the refusal is clear, and other games go on."""

import asyncio
import json
import socket
from contextlib import suppress
from functools import partial

import pytest
from websockets import ConnectionClosed

from harness.client import Visitor
from harness.processes import LOOPBACK, wait_until
from harness.site import Site
from tests.cast import STARTER_WINS
from tests.sockets.pair import Pair


async def last_words(connection):
    """The last message that a socket brings before it is closed, and the closing code."""
    with suppress(ConnectionClosed):
        while True:
            message = await connection.recv()
    return json.loads(message)["error"]["code"], connection.close_code


async def test_sockets_are_counted_by_the_address_that_a_trusted_proxy_gives(tmp_path):
    with Site(tmp_path, TICTACTOE_TRUSTED_PROXIES=LOOPBACK, TICTACTOE_SOCKETS_PER_ADDRESS="1") as site:

        def open_from(address):
            return Visitor(site.port, **{"X-Forwarded-For": address}).open_socket("/live/")

        held = [await open_from(address) for address in ("2001:db8::1", "192.0.2.3")]
        assert [await each.recv() for each in held] == ["{}", "{}"]
        assert await last_words(await open_from("192.0.2.9, 2001:db8::2")) == ("too_many_sockets", 4029)


async def test_messages_per_socket(site):
    pair = await Pair.start(site)
    flooder = await pair.ben.open_page(pair.path)
    with suppress(ConnectionClosed):
        for _ in range(1000):
            await flooder.ask()
    assert await last_words(flooder.socket) == ("too_many_messages", 4029)
    await pair.play(*STARTER_WINS)


@pytest.mark.parametrize(
    "rest",
    [b"Content-Length: 1000000000\r\n\r\n", b"Transfer-Encoding: chunked\r\n\r\n10001\r\n" + b"x" * 0x10001],
    ids=["declared", "chunked"],
)
def test_a_large_body_is_refused_before_it_has_arrived(site, rest):
    with socket.create_connection((LOOPBACK, site.port), timeout=20) as connection:
        connection.sendall(b"POST / HTTP/1.1\r\nHost: localhost\r\n" + rest)
        assert connection.recv(1000).startswith(b"HTTP/1.1 413")


async def test_a_client_that_stops_reading_is_dropped(tmp_path):
    settings = {"TICTACTOE_MESSAGES_PER_SECOND": "100000", "TICTACTOE_METRICS_TOKEN": "token"}
    with Site(tmp_path, **settings) as site:
        pair = await Pair.start(site, size=19, win=3)
        deaf = await pair.ben.open_socket(pair.path)
        deaf.transport.pause_reading()
        monitor = Visitor(site.port, Authorization="Bearer token")
        assert "tictactoe_open_sockets 3.0" in monitor.request("/metrics").text
        for _ in range(600):
            await deaf.send('{"version": 0}')  # Each asks for the whole board: 30 MB in all.
        # Well before Daphne's own ping could have dropped it.
        await asyncio.to_thread(
            wait_until, lambda: "tictactoe_open_sockets 2.0" in monitor.request("/metrics").text, 9
        )
        await pair.play(*STARTER_WINS)


async def test_a_class_of_sixty_meets_no_limit(site):
    pairs = [await Pair.start(site) for _ in range(30)]
    for pupil in [pupil for pair in pairs for pupil in (pair.ada, pair.ben)]:
        assert [pupil.request("/m/BCDFGBCDFG/").status for _ in range(2)] == [404, 404]
        pupil.start_match(mode="computer", first="opponent", level="easy")
    await asyncio.gather(*(pair.play(*STARTER_WINS) for pair in pairs))


def test_a_request_that_trickles_in_has_a_deadline(tmp_path):
    with Site(tmp_path, TICTACTOE_SLOW_CLIENT_SECONDS="1") as site:
        for start in (b"GET /", b"GET / HTTP/1.1\r\nCookie: ", b"POST / HTTP/1.1\r\nContent-Length: 9999\r\n\r\n"):
            with socket.create_connection((LOOPBACK, site.port)) as connection:
                connection.sendall(start)
                wait_until(partial(is_cut_off, connection), 10)


def is_cut_off(connection):
    try:
        connection.sendall(b"x")
    except OSError:
        return True
    return False


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data; boundary=b"])
@pytest.mark.parametrize("charset", ["charset=utf-7", "charset=hex", "charset*=nonsense''%41"])
def test_a_form_in_another_charset(site, kind, charset):
    headers = {"Content-Type": f"{kind}; {charset}"}
    assert Visitor(site.port).request("/?a=%41", {"name": "Ada"}, **headers).status == 400
