"""The process that draws users' text, where a slow pattern or a deep formula can harm nothing else.

A thread would not do: one regular expression can hold the interpreter for minutes, and native code
can overflow its stack.
"""

import contextlib
import importlib
import os
import resource
import signal
import sys
from multiprocessing.connection import Connection
from typing import Any

from judge.core.text.units import GIB

_MEMORY_BYTES = GIB
_LOOK_S = 0.2
_MODULES = {"prose": "markup", "highlight": "highlighting"}


def drawing_function(name: str) -> Any:
    """Imported when first asked for, as many helpers are given only one kind of text."""
    return getattr(importlib.import_module(f"judge.report.{_MODULES[name]}"), name)


def _limit_self() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with contextlib.suppress(ValueError):  # macOS has no such limit, and Linux's may be lower.
        resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_BYTES, _MEMORY_BYTES))
    # Left to the kernel, this signal ends the process whatever code is running.
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, ())


def main(judge: int) -> None:
    """Answer each request on standard input with whether it worked, and its result or why not."""

    def leave_if_orphaned(*_: object) -> None:
        if os.getppid() != judge:
            os._exit(0)

    _limit_self()
    signal.signal(signal.SIGALRM, leave_if_orphaned)
    with contextlib.suppress(EOFError, ConnectionError), Connection(0) as channel:
        while True:
            name, arguments, budget_s = channel.recv()
            draw = drawing_function(name)  # Before the budget starts.
            signal.setitimer(signal.ITIMER_REAL, _LOOK_S, _LOOK_S)
            signal.setitimer(signal.ITIMER_PROF, budget_s)
            try:
                reply = True, draw(*arguments)
            except BaseException as error:  # A panic in Rust is no Exception.
                reply = False, f"{type(error).__name__}: {error!s:.200}"
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.setitimer(signal.ITIMER_REAL, 0)
            channel.send(reply)


if __name__ == "__main__":
    main(int(sys.argv[1]))
