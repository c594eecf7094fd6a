import signal
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

import psutil

T = TypeVar("T")
LOOPBACK = "127.0.0.1"


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as probe:
        return int(probe.getsockname()[1])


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
        self.port = free_port()
        self.environment: Mapping[str, str] | None = None
        self.run_as: dict[str, Any] = {}
        self._log = folder / f"{type(self).__name__.lower()}-{self.port}.log"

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
