"""Another program, spoken to a line at a time. Whatever it does, it cannot hold this one up."""

import os
import queue
import re
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from io import BufferedReader
from pathlib import Path

from games.arena.contestant import ArenaFailure

LONGEST_LINE = 65_536
LINES_WAITING = 100
LINE_END = re.compile(rb"[\r\n]")


class Gone(Exception):
    """The program has ended."""


class Child:
    def __init__(self, command: Sequence[str], folder: Path, environment: Mapping[str, str] | None = None) -> None:
        """Raise OSError if it cannot be started."""
        # A session of its own, so that whatever it starts can be ended with it.
        self._process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self._lines: queue.Queue[bytes] = queue.Queue(LINES_WAITING)
        self._is_closed = False
        try:
            threading.Thread(target=self._read, args=[self._process.stdout], daemon=True).start()
        except RuntimeError:
            self.close()
            raise ArenaFailure("This machine would not start another thread.") from None

    def send(self, line: str) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):  # `receive` tells of a program that has ended.
            self._process.stdin.write(line.encode() + b"\r\n")
            self._process.stdin.flush()

    def receive(self, by: float) -> str:
        """Return the next line. Raise TimeoutError once `time.monotonic` has passed `by`, or Gone."""
        left = by - time.monotonic()
        if left > 0:
            with suppress(queue.Empty):
                if line := self._lines.get(timeout=left):
                    return line.decode(errors="replace").strip()
                raise Gone
        raise TimeoutError

    def close(self, *, seconds_to_finish: float = 0) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds_to_finish)
        with suppress(OSError):
            if sys.platform == "win32":
                subprocess.run(["taskkill", "/f", "/t", "/pid", str(self._process.pid)], capture_output=True)
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        with suppress(OSError):
            assert self._process.stdin
            self._process.stdin.close()
        self._pass_on(b"")

    def _read(self, output: BufferedReader) -> None:
        """Pass on each line as it ends. `readline` would wait after a CR, to see whether an LF follows."""
        unfinished = b""
        with output:
            while not self._is_closed and (piece := output.read1()):
                *lines, unfinished = LINE_END.split(unfinished + piece)
                unfinished = unfinished[:LONGEST_LINE]
                for line in filter(None, lines):
                    self._pass_on(line)
        if unfinished:
            self._pass_on(unfinished)
        self._pass_on(b"")

    def _pass_on(self, line: bytes) -> None:
        """Queue a line. While nobody listens this waits, and so does a program that goes on writing."""
        while True:
            with suppress(queue.Full):
                return self._lines.put(line, timeout=0 if self._is_closed else 0.2)
            if self._is_closed:
                return None


class Restartable:
    """A program that can be stopped and started again, until it is closed."""

    def __init__(self, command: Sequence[str], folder: Path, environment: Mapping[str, str] | None = None) -> None:
        self._arguments = command, folder, environment
        self._lock = threading.Lock()
        self._is_closed = False
        self.child: Child | None = None

    def start(self) -> Child:
        """Raise OSError if it cannot be."""
        with self._lock:
            if self._is_closed:
                raise InterruptedError(0, "it has been closed")
            self.child = Child(*self._arguments)
            return self.child

    def stop(self, *, last_word: str = "") -> None:
        child = self.child
        self.child = None
        if child and last_word:
            child.send(last_word)
        if child:
            child.close(seconds_to_finish=0.5 if last_word else 0)

    def close(self, *, last_word: str = "") -> None:
        with self._lock:
            self._is_closed = True
        self.stop(last_word=last_word)
