"""Starts `judge` by forking a process that has done its imports, which are most of its cost.

The copy is a child of the test, and runs `python -m judge` from its first line to its exit. A new
interpreter is still used for a command's first start, for any start with unusual options, on other
systems than Linux, and always with JUDGE_FORK=0.
"""

import ctypes
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import weakref
from collections import Counter
from functools import lru_cache
from pathlib import Path

JUDGE = [sys.executable, "-m", "judge"]
_OPTIONS = {"cwd", "encoding", "env", "stdin", "stdout", "stderr"}
# Neither the interpreter nor an import reads these. Any other variable gets originals of its own.
_READ_LATER = ("HOME", "PATH", "TMPDIR", "XDG_", "JUDGE_", "PYTEST_CURRENT_TEST")
# A shell has a job in the background ignore these, and a new process inherits that.
_INHERITED = (signal.SIGINT, signal.SIGHUP)
_PR_SET_CHILD_SUBREAPER = 36

_starts, _lock = Counter(), threading.Lock()


def start(command, **options):
    """As subprocess.Popen."""
    is_usual = command[:3] == JUDGE and len(command) > 3 and options.keys() <= _OPTIONS
    if is_usual and sys.platform == "linux" and os.environ.get("JUDGE_FORK") != "0":
        env = options.get("env") or os.environ
        fixed = frozenset(pair for pair in env.items() if not pair[0].startswith(_READ_LATER))
        ignored = tuple(signal.getsignal(number) == signal.SIG_IGN for number in _INHERITED)
        kind = command[3], "--broker" in command, fixed
        with _lock:
            _starts[kind] += 1
            if _starts[kind] > 1:
                # Two take turns, so that a repeated command meets another order in its sets.
                original = _original(fixed, ignored, _starts[kind] % 2)
                return _Copy(original, command, **options)
    return subprocess.Popen(command, **options)


@lru_cache(maxsize=6)
def _original(env, _ignored, _turn):
    return _Original(dict(env))


class _Original:
    def __init__(self, env):
        self._socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        command = [sys.executable, "-P", Path(__file__).with_name("original.py")]
        with theirs:
            self._process = subprocess.Popen(
                command, env=env, stdin=theirs, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
            )
        weakref.finalize(self, _end, self._socket, self._process)
        self._receive()

    def _receive(self):
        reply = self._socket.recv(100)
        assert reply, self._process.stdout.read().decode()
        return int(reply)

    def fork(self, request, streams):
        """The copy's own parent ends at once, and for that moment this process adopts orphans."""
        _adopt_orphans(True)
        try:
            socket.send_fds(self._socket, [json.dumps(request).encode()], streams)
            return self._receive()
        finally:
            _adopt_orphans(False)


def _end(channel, process):
    with channel, process:
        process.kill()


def _adopt_orphans(is_on):
    assert ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(is_on), 0, 0, 0) == 0


class _Copy(subprocess.Popen):
    def __init__(self, original, command, *, cwd, env=None, **options):
        self._original = original
        self._request = command[3:], str(cwd), dict(env or os.environ)
        super().__init__(command, **options)

    def _execute_child(self, *arguments):
        ends = arguments[10:16]  # Both ends of each of the three pipes.
        theirs = (ends[0], ends[3], ends[5])
        streams = [number if fd == -1 else fd for number, fd in enumerate(theirs)]
        self.pid, self._child_created = self._original.fork(self._request, streams), True
        self._close_pipe_fds(*ends)
