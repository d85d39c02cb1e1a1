"""The supervisor's loop: take a request, start the program, watch it, clean up, reply."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import resource
import sys
import time

from judge.sandbox.supervisor import scratch, start
from judge.sandbox.supervisor.channel import Channel
from judge.sandbox.supervisor.tree import ProcessTree
from judge.sandbox.supervisor.watch import Watch

if sys.platform == "linux":
    from judge.sandbox.supervisor import linux, procfs
    from judge.sandbox.supervisor.confine import confine

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

    from judge.sandbox.supervisor.start import Start


def serve(fd: int) -> NoReturn:
    os.set_inheritable(fd, False)
    channel = Channel(_socket.socket(fileno=fd))
    try:
        supervisor = Supervisor(channel, channel.receive()[0])
        gc.disable()
        channel.send(None)  # Ready.
        while True:
            channel.send(supervisor.run(*channel.receive()))
    except (EOFError, ConnectionError):
        os._exit(0)


def _pipe() -> tuple[int, int]:
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    return reader, writer


class Supervisor:
    def __init__(self, channel: Channel, settings: dict[str, Any]) -> None:
        self._channel, self._settings = channel, settings
        self._scratch: str = settings["scratch"]
        self._start: Start = start.spawn
        self._child_ended, wakeup = _pipe()
        os.set_blocking(wakeup, False)
        _signal.set_wakeup_fd(wakeup, warn_on_full_buffer=False)
        _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
        # A handled signal goes back to its default at exec; an ignored one would stay ignored.
        for number in (_signal.SIGCHLD, _signal.SIGPIPE, _signal.SIGXFSZ):
            _signal.signal(number, lambda *_: None)
        os.umask(0o022)
        os.chdir(self._scratch)
        # Programs inherit these.
        start.set_limit(resource.RLIMIT_CORE, 0)
        start.set_limit(resource.RLIMIT_NOFILE, 1024)
        start.set_limit(resource.RLIMIT_FSIZE, settings["disk_bytes"])
        # macOS refuses a size that is not a whole number of pages.
        start.set_limit(resource.RLIMIT_STACK, settings["memory_bytes"] & ~0xFFFF)
        if sys.platform == "linux":
            linux.adopt_orphans()
            linux.shrink()
            if "seccomp" in settings:
                self._start = confine(settings)

    def run(self, request: dict[str, Any], fds: list[int]) -> dict[str, Any]:
        stdin, *files = fds
        given_stdout = files.pop(0) if request["piped"] else None
        for name, source in zip(request["files"], files, strict=True):
            scratch.place(name, source)
            os.close(source)
        for name, target in request["links"].items():
            if not os.path.lexists(name):
                os.symlink(target, name)
        reply = self._run_program(request, stdin, given_stdout)
        reply["collected"] = {name: scratch.collect(name) for name in request["collect"]}
        used = scratch.sweep(self._scratch)
        limit = self._settings["disk_bytes"]
        used += sum(scratch.measure(path, limit) for path in self._settings["writable"])
        if used >= limit or reply["status"] == -_signal.SIGXFSZ:
            reply["exceeded"] = reply["exceeded"] or "disk"
        return reply

    def _run_program(
        self, request: dict[str, Any], stdin: int, given_stdout: int | None
    ) -> dict[str, Any]:
        settings = self._settings
        (stdout, stdout_writer), (stderr, stderr_writer) = _pipe(), _pipe()
        if given_stdout is not None:
            os.close(stdout_writer)
            stdout_writer = given_stdout
        input_bytes = os.fstat(stdin).st_size
        argv = [*settings.get("prefix", ()), *request["argv"]]
        streams = (stdin, stdout_writer, stderr_writer)
        started = time.monotonic()
        pid = self._start(argv, request["env"], streams)
        for fd in streams:
            os.close(fd)
        if sys.platform == "linux":
            tree: ProcessTree = procfs.ProcfsTree(pid, settings.get("own_pids", False))
        else:
            tree = ProcessTree(pid)
        watch = Watch(tree, settings, self._channel, input_bytes)
        try:
            watch.until_done(stdout, stderr, self._child_ended)
            wall_s = time.monotonic() - started
        finally:
            tree.end()
        watch.drain(stdout, stderr)
        os.close(stdout)
        os.close(stderr)
        cpu_s = max(watch.cpu_s, tree.reaped_cpu_s)
        # The kernel's own totals catch what happened between two samples.
        exceeded = watch.exceeded
        if tree.peak_bytes > settings["memory_bytes"]:
            exceeded = exceeded or "memory"
        if cpu_s > settings["cpu_s"]:
            exceeded = exceeded or "cpu"
        return {
            "status": tree.status,
            "exceeded": exceeded,
            "cpu_s": cpu_s,
            "wall_s": wall_s,
            "memory_bytes": tree.peak_bytes,
            "stdout": watch.stdout,
            "stderr": watch.stderr,
        }
