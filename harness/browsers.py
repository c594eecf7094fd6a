"""WebKit and Firefox, as Debian packages them. Playwright drives only its own builds of those."""

import json
import os
import signal
from base64 import b64decode
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from typing import Any, Self

from websockets.sync.client import connect

from harness.processes import LOOPBACK, Server, wait_until

# WebKit tells styles of a new size some time after it tells scripts.
SMALL_VIEWPORT_HEIGHT = """() => {
  const probe = document.body.appendChild(document.createElement("div"));
  probe.style.cssText = "position: fixed; height: 100svh";
  const height = probe.offsetHeight;
  probe.remove();
  return height;
}"""


class BrowserError(Exception):
    pass


class BetweenPages(BrowserError):
    """A command came as one page was giving way to the next."""


def _error_from(answer: dict[str, Any]) -> BrowserError:
    return BetweenPages(answer) if answer.get("error") == "no such frame" else BrowserError(answer)


class Browser(Server):
    """One window. Subclasses say how each command reaches it."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        self.run_as = {"start_new_session": True}

    def visit(self, url: str) -> None:
        raise NotImplementedError

    def run(self, function: str) -> Any:
        """Call a JavaScript function in the page, and return what it does."""
        raise NotImplementedError

    def resize(self, width: int, height: int) -> None:
        """Set the page's own size, without the window around it."""
        raise NotImplementedError

    def screenshot(self) -> bytes:
        raise NotImplementedError

    def click(self, x: float, y: float) -> None:
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._perform([{"type": "pointer", "id": "mouse", "actions": steps}])

    def stop(self) -> None:
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()

    def _perform(self, actions: list[Any]) -> None:
        raise NotImplementedError


class WebKit(Browser):
    """Safari's engine, through WebDriver. Its window is never narrower than its toolbar, about 450 px."""

    def command(self) -> Sequence[str]:
        driver = ["WebKitWebDriver", f"--host={LOOPBACK}", f"--port={self.port}"]
        return ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1200x24 -nolisten tcp", *driver]

    def start(self) -> Self:
        super().start()
        self._session = "/session"
        self._session += "/" + self._send("", {"capabilities": {}})["sessionId"]
        return self

    def visit(self, url: str) -> None:
        self._send("/url", {"url": url})

    def run(self, function: str) -> Any:
        return self._send("/execute/sync", {"script": f"return ({function})()", "args": []})

    def resize(self, width: int, height: int) -> None:
        frame = self.run("() => [outerWidth - innerWidth, outerHeight - innerHeight]")
        self._send("/window/rect", {"width": width + frame[0], "height": height + frame[1]})
        wait_until(lambda: self.run(SMALL_VIEWPORT_HEIGHT) == height)

    def screenshot(self) -> bytes:
        return b64decode(self._send("/screenshot"))

    def _perform(self, actions: list[Any]) -> None:
        self._send("/actions", {"actions": actions})

    def _send(self, path: str, fields: dict[str, Any] | None = None) -> Any:
        connection = HTTPConnection(LOOPBACK, self.port, timeout=60)
        try:
            connection.request(
                "POST" if fields else "GET", self._session + path, (fields and json.dumps(fields)) or None
            )
            response = connection.getresponse()
            value = json.load(response)["value"]
        finally:
            connection.close()
        if response.status != 200:
            raise _error_from(value)
        return value


class Firefox(Browser):
    """Through WebDriver BiDi, which it speaks without a driver."""

    def command(self) -> Sequence[str]:
        # Everything but loopback goes to a proxy that is not there.
        settings: dict[str, object] = {"network.proxy.type": 1, "network.proxy.failover_direct": False}
        settings |= {"network.proxy.allow_bypass": False, "network.dns.disabled": True}
        closed_port = self.reserve_port()
        for scheme in ("http", "ssl"):
            settings |= {f"network.proxy.{scheme}": LOOPBACK, f"network.proxy.{scheme}_port": closed_port}
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in settings.items()]
        (self.folder / "user.js").write_text("\n".join(lines))
        return ["firefox-esr", "--headless", "--profile", str(self.folder), f"--remote-debugging-port={self.port}"]

    def is_ready(self) -> bool:
        return "WebDriver BiDi listening" in self.log

    def start(self) -> Self:
        super().start()
        session = connect(f"ws://{LOOPBACK}:{self.port}/session", proxy=None, max_size=None)
        self._socket = session.__enter__()  # It ends with the browser.
        self._ids = count()
        self._send("session.new", capabilities={})
        self._tab = self._send("browsingContext.create", type="tab")["context"]
        return self

    def visit(self, url: str) -> None:
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def run(self, function: str) -> Any:
        expression = f"JSON.stringify(({function})() ?? null)"
        outcome = self._send(
            "script.evaluate", expression=expression, target={"context": self._tab}, awaitPromise=False
        )
        if outcome["type"] != "success":
            raise BrowserError(outcome["exceptionDetails"]["text"])
        return json.loads(outcome["result"]["value"])

    def resize(self, width: int, height: int) -> None:
        self._send("browsingContext.setViewport", context=self._tab, viewport={"width": width, "height": height})

    def screenshot(self) -> bytes:
        return b64decode(self._send("browsingContext.captureScreenshot", context=self._tab)["data"])

    def _perform(self, actions: list[Any]) -> None:
        self._send("input.performActions", context=self._tab, actions=actions)

    def _send(self, method: str, **params: Any) -> Any:
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        answer = json.loads(self._socket.recv(60))
        if answer["type"] != "success":
            raise _error_from(answer)
        return answer["result"]
