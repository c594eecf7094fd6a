import signal
import socket
import subprocess
import sys
import time
import weakref
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

T = TypeVar("T")
LOOPBACK = "127.0.0.1"


@contextmanager
def reserved_port() -> Iterator[int]:
    """Keep a port from being given to anyone else. It refuses connections until a server listens on it."""
    with socket.socket() as holder:
        # Linux lets a server that sets this option too, as they all do, bind beside a socket that does not listen.
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind((LOOPBACK, 0))
        port = holder.getsockname()[1]
        if sys.platform != "linux":
            holder.close()  # Other systems would refuse the server.
        yield port


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


def is_alive(process: psutil.Process) -> bool:
    try:
        return bool(process.is_running() and process.status() != psutil.STATUS_ZOMBIE)
    except psutil.NoSuchProcess:
        return False


def wait_until(condition: Callable[[], T], seconds: float = 20) -> T:
    """Return the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still not true after {seconds} s: {condition}")
        time.sleep(0.02)
    return value


class Server:
    """A program that listens on loopback, and can be stopped, killed and started again on the same port."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self._reservations = ExitStack()
        weakref.finalize(self, self._reservations.close)
        self.port = self.reserve_port()
        self.environment: Mapping[str, str] | None = None
        self.run_as: dict[str, Any] = {}
        self._log = folder / f"{type(self).__name__.lower()}-{self.port}.log"

    def reserve_port(self) -> int:
        """Return a port that stays reserved for as long as this object lives, whether or not it is running."""
        return self._reservations.enter_context(reserved_port())

    def command(self) -> Sequence[str]:
        raise NotImplementedError

    def is_ready(self) -> bool:
        return is_listening(self.port)

    @property
    def log(self) -> str:
        """What it has printed since it last started."""
        return self._log.read_text(errors="replace")

    def start(self) -> Self:
        with self._log.open("wb") as log:
            self.process = subprocess.Popen(
                self.command(), stdout=log, stderr=log, env=self.environment, cwd=self.folder, **self.run_as
            )
        wait_until(lambda: self.process.poll() is not None or self.is_ready(), 60)
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command()[0]} did not start:\n{self.log}")
        return self

    def stop(self) -> None:
        self.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(15)
        self.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def family(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Suspend all its processes. Their sockets stay open, and take whatever is sent to them."""
        self.process.send_signal(signal.SIGSTOP)
        family = self.family()
        try:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *exception: object) -> None:
        self.stop()
