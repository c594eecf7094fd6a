"""One Daphne process, serving on a socket that is already listening."""

import contextlib
import gc
import logging
import socket
import sys
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from daphne.server import Server  # isort: skip  It must install its reactor before anything else imports one.
from django.conf import settings
from django.utils.module_loading import import_string
from twisted.internet import reactor

from games.server.caps import CappedHTTPFactory, CappedRequest, CappedWebSocket
from games.tasks.pool import kill_all_pools

twisted: Any = reactor
request_log = logging.getLogger("games.requests")

# Pages watch the server's heartbeats. Pings are how the server finds a page that has vanished, which can wait.
PING_SECONDS = 30
PONG_SECONDS = 10
CHECKS_AT_A_TIME = 100
CHECK_SECONDS = 10


class SiteServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=["adopted in _listen"],
            ready_callable=self._listen,
            action_logger=_log_request,
            application_close_timeout=60,  # A form is finished even if its sender has gone.
            ping_interval=PING_SECONDS,
            ping_timeout=PONG_SECONDS,
            websocket_max_message_size=settings.MAX_MESSAGE_BYTES,
            websocket_max_frame_size=settings.MAX_MESSAGE_BYTES,
        )
        # Daphne's own endpoints offer no way to choose the protocol classes.
        self.endpoints: list[str] = []
        self._listener = listener
        self._on_ready = on_ready

    def _listen(self) -> None:
        self.ws_factory.protocol = CappedWebSocket
        self._listener.setblocking(False)
        twisted.adoptStreamPort(self._listener.fileno(), self._listener.family, CappedHTTPFactory(self))
        self.application.start()
        twisted.callWhenRunning(self._on_ready)

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        if isinstance(protocol, CappedRequest) and message.get("more_body"):
            await protocol.wait_for_reader()
        await super().handle_reply(protocol, message)

    def timeout_checker(self, unchecked: Iterator[Any] | None = None) -> None:
        # Daphne checks and pings every connection in one go, which would stop a full worker for 30 ms or more.
        unchecked = unchecked or iter(list(self.connections))
        share = list(islice(unchecked, CHECKS_AT_A_TIME))
        pause = CHECK_SECONDS / max(1, len(self.connections) / CHECKS_AT_A_TIME)
        twisted.callLater(pause, self.timeout_checker, unchecked if len(share) == CHECKS_AT_A_TIME else None)
        for protocol in share:
            if protocol in self.connections:
                protocol.check_timeouts()

    def application_checker(self) -> None:
        # This one cannot be split, so a fuller worker runs it less often: once in five seconds for 10,000.
        twisted.callLater(len(self.connections) / 2500, super().application_checker)

    def kill_all_applications(self) -> Any:
        # Daphne expects an application on every connection, and would stop at the first without one.
        self.connections: dict[Any, dict[str, Any]] = {
            protocol: details for protocol, details in self.connections.items() if "application_instance" in details
        }
        return super().kill_all_applications()


def run_worker(listener: socket.socket, on_ready: Callable[[], None]) -> None:
    """Serve until SIGINT or SIGTERM."""
    application = import_string(settings.ASGI_APPLICATION)
    _allow_many_sockets()
    # With thousands of sockets a full collection takes a second. These keep it rare, and the others short.
    gc.freeze()
    gc.set_threshold(2_000, 4, 150)
    # A move passes between threads several times, and each time would wait this long for a page that is counting.
    sys.setswitchinterval(0.001)
    SiteServer(application, listener, on_ready).run()
    # The database remembers what the computer was thinking about, so there is nothing to wait for.
    kill_all_pools()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (10_240 if most == resource.RLIM_INFINITY else most, most))


def _log_request(protocol: str, action: str, details: dict[str, Any]) -> None:
    if protocol == "http":
        # No query string: it may hold a match's code.
        path = details["path"].partition("?")[0]
        if not path.endswith(("/healthz", "/readyz", "/metrics", "/updates/", "/live/")):
            request_log.info(
                "%s %s %s %.0f ms", details["method"], path, details["status"], details["time_taken"] * 1000
            )
