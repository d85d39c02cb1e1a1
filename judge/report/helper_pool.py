"""Starting, using and ending the processes of helper.py."""

import contextlib
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Iterator
from multiprocessing.connection import Pipe
from typing import Any

MAX_HELPERS = 4
# A helper that gets no CPU never spends its budget. Only a stopped one should take this long.
_SILENCE_S = 120
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGILL, signal.SIGABRT, signal.SIGTRAP)


class BadText(Exception):
    """The text is at fault, so another try would end the same way."""


class NoHelper(Exception):
    """The machine is at fault: a helper could not start, or something outside ended it."""


class _Helper:
    def __init__(self) -> None:
        self._channel, theirs = Pipe()
        with theirs:
            self._process = subprocess.Popen(
                # It imports what the judge does, and nothing from the event's folder.
                [sys.executable, "-P", "-m", "judge.report.helper", str(os.getpid())],
                env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,  # Ctrl-C is for the judge.
            )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def ask(self, function: str, arguments: tuple[object, ...], budget_s: float) -> Any:
        try:
            self._channel.send((function, arguments, budget_s))
            if not self._channel.poll(_SILENCE_S):
                raise NoHelper("its process did not answer")
            has_worked, result = self._channel.recv()
        except (EOFError, OSError):
            status = self.end()
            if -status == signal.SIGPROF:
                raise BadText(f"it takes over {budget_s:.1f} s of CPU time") from None
            if -status in _CRASHES:
                raise BadText(f"it crashes with {signal.Signals(-status).name}") from None
            raise NoHelper(f"its process ended with status {status}") from None
        if not has_worked:
            raise BadText(result)
        return result

    def end(self) -> int:
        self._process.kill()
        return self._process.wait()


class HelperPool:
    """A helper starts when work finds none idle, and stays until it fails or the pool closes."""

    def __init__(self) -> None:
        self._room, self._lock = threading.Semaphore(MAX_HELPERS), threading.Lock()
        self._all: set[_Helper] = set()
        self._idle: list[_Helper] = []
        self._is_closed = False

    def run(self, function: str, arguments: tuple[object, ...], budget_s: float) -> Any:
        """What that drawing function returns within `budget_s` of CPU time."""
        with contextlib.suppress(NoHelper), self._helper() as helper:
            return helper.ask(function, arguments, budget_s)
        with self._helper() as helper:
            return helper.ask(function, arguments, budget_s)

    @contextlib.contextmanager
    def _helper(self) -> Iterator[_Helper]:
        with self._room:
            helper = self._take()
            try:
                yield helper
            except BaseException:
                helper.end()
                with self._lock:
                    self._all.discard(helper)
                raise
            with self._lock:
                self._idle.append(helper)

    def _take(self) -> _Helper:
        with self._lock:
            if self._is_closed:
                raise NoHelper("the judge is stopping")
            while self._idle:
                if (helper := self._idle.pop()).is_alive:
                    return helper
                self._all.discard(helper)
            try:
                self._all.add(helper := _Helper())
            except OSError as error:
                raise NoHelper(f"its process could not start: {error.strerror}") from None
            return helper

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for helper in self._all:
                helper.end()
