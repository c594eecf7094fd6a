import builtins
import json
import os
import random
import signal
import sys
import threading
from contextlib import suppress
from typing import Any, NoReturn

from games.arena.student.mistakes import Mistake, explain
from games.arena.student.session import Session

MEMORY_BYTES = 2**30
FILE_BYTES = 2**24
TOO_SLOW = "Either a loop never ends, or it needs to be quicker, or to be given more with --seconds."
RUNS_ON_IMPORT = 'Does a test game run when it is imported? Put that under: if __name__ == "__main__":'


class Server:
    def __init__(self) -> None:
        # The student's code gets streams that lead nowhere, so printing is harmless.
        self._requests, self._replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
        for stream in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        builtins.input = self._refuse_input
        self._session, self._replying = Session(), threading.Lock()
        self._is_loading = True

    def serve(self) -> NoReturn:
        for request in map(json.loads, self._requests):
            seconds = self._session.seconds = request["seconds"]
            self._is_loading = request["step"] in ("load", "run")
            if not self._is_loading:
                random.seed(f"{request['seed']} {request['arguments'].get('rows')}")
            advice = f"{TOO_SLOW} {RUNS_ON_IMPORT}" if self._is_loading else TOO_SLOW
            late = f"It took more than {seconds:g} s, and was still here. {advice}"
            # A thread, since an exception could be caught by the very loop that it is meant to end.
            watchdog = threading.Timer(seconds, self._give_up, [late])
            watchdog.start()
            try:
                reply = getattr(self._session, request["step"])(**request["arguments"])
            except BaseException as error:
                reply = self._describe(error if isinstance(error, Mistake) else explain(error, self._session.work))
            watchdog.cancel()
            watchdog.join()  # If it has just gone off, its reply has to be the only one.
            with self._replying:
                self._reply(reply or {})
        _leave()

    def _refuse_input(self, prompt: object = "", /) -> NoReturn:
        advice = RUNS_ON_IMPORT if self._is_loading else "A player has to choose its move by itself."
        self._give_up(f"It called input(), but nobody is there to type. {advice}")

    def _give_up(self, what: str) -> NoReturn:
        frame = sys._current_frames()[threading.main_thread().ident or 0]
        with self._replying:
            self._reply(self._describe(Mistake.in_frame(what, frame, self._session.work, spoils=True)))
            _leave()

    def _describe(self, mistake: Mistake) -> dict[str, Any]:
        return {"problem": [text[:1000] for text in (mistake.what, *mistake.place)], "is_spoiled": mistake.spoils}

    def _reply(self, reply: dict[str, Any]) -> None:
        with suppress(OSError):
            print(json.dumps(reply), file=self._replies, flush=True)


def _leave() -> NoReturn:
    """End this process and whatever the student's code has started, even if the referee has gone."""
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(0)


def _set_limits() -> None:
    if sys.platform != "win32":
        import resource

        limits = {resource.RLIMIT_AS: MEMORY_BYTES, resource.RLIMIT_FSIZE: FILE_BYTES, resource.RLIMIT_CORE: 0}
        for kind, most in limits.items():
            with suppress(ValueError, OSError):  # macOS refuses some.
                resource.setrlimit(kind, (most, most))


_set_limits()
Server().serve()
