"""A worker within the test's own process, and pages that reach it through Channels' communicator.

The event loop runs only while a test waits for something, so the test itself is plain code that can use the ORM.
"""

import asyncio
import json
from urllib.parse import urlencode

from channels.testing import WebsocketCommunicator
from django.conf import settings

from games.identity.sessions import GUEST, SessionStore
from games.live.timings import Timings
from games.live.topics import signer
from games.live.worker import Worker
from games.server.application import route_to
from harness.client import CELL, TOKENS

ANSWER_SECONDS = 10
NEVER = 3600
ORIGIN = "http://testserver"


class Stage:
    """A worker with every job running but the sweep, so that a change arrives by a message or not at all."""

    def __init__(self, runner, layer=None, **timings):
        self.run = runner.run
        self.worker = Worker(Timings(**{"topic_round": 0.01, "heartbeat": NEVER} | timings), layer)
        self.application = route_to(self.worker)
        self.pages = []
        self.call(self.worker.start, [job for job in self.worker.jobs() if job.name != "The sweep"])

    def call(self, function, *arguments):
        """Call a function on the event loop."""

        async def on_the_loop():
            return function(*arguments)

        return self.run(on_the_loop())

    def take_the_next_requests(self):
        """Be the worker, of several, on which the test's own actions happen."""
        self.call(self.worker.bus.attach)

    def sweep(self):
        self.run(self.worker.sweep.check_some())

    def settle(self):
        """Wait until the rooms that have just opened have had their own check against the database."""
        self.wait_until(lambda: not self.worker.hub.has_reloads.is_set())
        self.sweep()  # The database thread does things in order, so this ends after that check.

    def wait_until(self, condition):
        async def wait():
            async with asyncio.timeout(ANSWER_SECONDS):
                while not condition():
                    await asyncio.sleep(0.005)

        self.run(wait())

    def connect(self, path, who=None, *, topics=(), origin=ORIGIN, address="127.0.0.1", **query):
        """Start a handshake. `who` is a guest, a test client, or None for a newcomer."""
        self.take_the_next_requests()
        query = {"edition": settings.EDITION, "topic": [signer.sign(topic.name) for topic in topics]} | query
        headers = {"host": "testserver", "origin": origin, "cookie": _cookie_of(who)}
        communicator = WebsocketCommunicator(
            self.application,
            f"/ws{path}?{urlencode(query, doseq=True)}",
            [(name.encode(), value.encode()) for name, value in headers.items()],
        )
        communicator.scope["client"] = (address, 50_000)
        self.pages.append(page := Page(self, communicator))
        return page

    def open(self, path, who=None, **options):
        """Open a page's socket, and take its first message."""
        page = self.connect(path, who, **options)
        assert page.is_accepted
        page.receive()
        return page

    def follow(self, *topics, **options):
        """Open a page that only follows topics, and wait until it has been told how each stands."""
        page = self.open("/live/", topics=topics, **options)
        page.wait_until(lambda: len(page.stamps) == len(topics))
        return page

    def close(self):
        for page in self.pages:
            page.close()
        self.run(self.worker.stop())


class Page:
    """What a browser would be showing, kept from what its socket brings."""

    def __init__(self, stage, communicator):
        self._stage = stage
        self._communicator = communicator
        self.messages = []
        self.state = {}
        self.cells = {}
        self.stamps = {}
        self.closing_code = None
        self.is_accepted, _ = stage.run(communicator.connect(ANSWER_SECONDS))

    @property
    def marks(self):
        return {cell: held for cell, held in self.cells.items() if held != "free"}

    def receive(self):
        """Return the next message, or None if the socket is closed instead."""
        event = self._stage.run(self._communicator.receive_output(ANSWER_SECONDS))
        if event["type"] == "websocket.close":
            self.closing_code = event.get("code")
            return None
        message = json.loads(event["text"])
        self.messages.append(message)
        self.stamps |= message.get("stamps", {})
        if "state" in message:
            self.state = message["state"]
            self.cells |= {(int(row), int(column)): held for row, column, held in CELL.findall(message["html"])}
        return message

    def wait_until(self, condition):
        while not condition():
            self.receive()

    def wait_for(self, **state):
        self.wait_until(lambda: all(self.state[name] == value for name, value in state.items()))

    def next_with(self, key):
        """Return the next message that has this key."""
        while key not in (message := self.receive()):
            pass
        return message

    def wait_until_closed(self):
        self.wait_until(lambda: self.closing_code)
        return self.closing_code

    def send(self, message):
        self._stage.take_the_next_requests()
        frame = {"bytes_data": message} if isinstance(message, bytes) else {"text_data": _as_text(message)}
        self._stage.run(self._communicator.send_to(**frame))

    def send_form(self, **fields):
        self.send({field: self.state[name] for field, name in TOKENS.items()} | fields | {"id": 1})

    def press(self, **fields):
        """Press a button, and return the refusal's code, if any."""
        self.send_form(**fields)
        return self.next_with("reply").get("error", {}).get("code")

    def close(self):
        self._stage.run(self._communicator.disconnect(timeout=ANSWER_SECONDS))


def _as_text(message):
    return message if isinstance(message, str) else json.dumps(message)


def _cookie_of(who):
    if who is None:
        return ""
    if hasattr(who, "cookies"):
        return who.cookies.output(attrs=[], header="", sep=";")
    session = SessionStore()
    session[GUEST] = who.pk
    session.create()
    return f"{settings.SESSION_COOKIE_NAME}={session.session_key}"
