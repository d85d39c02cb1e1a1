"""The supervisor's loop: take a request, fork the program, watch it, clean up, reply."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import gc
import os
import resource
import sys
import time

from judge.sandbox.supervisor import scratch
from judge.sandbox.supervisor.channel import Channel
from judge.sandbox.supervisor.family import Family
from judge.sandbox.supervisor.watch import Watch

if sys.platform == "linux":
    from judge.sandbox.supervisor import linux, procfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

_COULD_NOT_START = 127
# Where the limit on processes also counts the user's others, they need room to grow.
_SPARE_PROCESSES = 1024


def serve(fd: int) -> NoReturn:
    os.set_inheritable(fd, False)
    channel = Channel(_socket.socket(fileno=fd))
    try:
        supervisor = Supervisor(channel, channel.receive()[0])
        gc.disable()
        while True:
            channel.send(supervisor.run(*channel.receive()))
    except (EOFError, ConnectionError):
        os._exit(0)


def _pipe() -> tuple[int, int]:
    reader, writer = os.pipe()
    os.set_blocking(reader, False)
    return reader, writer


def _limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    value = value if hard == resource.RLIM_INFINITY else min(value, hard)
    resource.setrlimit(kind, (value, value))


class Supervisor:
    def __init__(self, channel: Channel, settings: dict[str, Any]) -> None:
        self._channel, self._settings = channel, settings
        self._scratch: str = settings["scratch"]
        self._before_exec: list[Callable[[], None]] = []
        self._start_error, self._start_error_writer = _pipe()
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
        _limit(resource.RLIMIT_CORE, 0)
        _limit(resource.RLIMIT_NOFILE, 1024)
        _limit(resource.RLIMIT_FSIZE, settings["disk_bytes"])
        _limit(resource.RLIMIT_STACK, settings["memory_bytes"])
        if sys.platform == "linux":
            linux.adopt_orphans()
            if "seccomp" in settings:
                self._confine()

    def _confine(self) -> None:
        settings = self._settings
        ruleset = linux.Ruleset(*settings["landlock"]) if "landlock" in settings else None
        folders = [self._scratch, *settings["writable"]]
        alone = linux.drop_privileges(folders, keep_reading=ruleset is not None)
        # One more than the quota, so that the watch sees it passed; and one for ourselves.
        processes = settings["processes"] + 2
        if not (alone or settings.get("own_process_count")):
            running = int(procfs.read("/proc/loadavg").split()[3].partition(b"/")[2])
            processes += running + _SPARE_PROCESSES
        _limit(resource.RLIMIT_NPROC, processes)
        seccomp = linux.Filter(settings["seccomp"])
        if ruleset is None:
            seccomp.enforce()
        else:
            # We stay outside the program's domain, which is what shields us from it.
            self._before_exec = [ruleset.enforce, seccomp.enforce]

    def run(self, request: dict[str, Any], fds: list[int]) -> dict[str, Any]:
        stdin, *files = fds
        for name, source in zip(request["files"], files, strict=True):
            scratch.place(name, source)
            os.close(source)
        for name, target in request["links"].items():
            if not os.path.lexists(name):
                os.symlink(target, name)
        reply = self._run_program(request, stdin)
        reply["collected"] = {name: scratch.collect(name) for name in request["collect"]}
        used = scratch.sweep(self._scratch)
        limit = self._settings["disk_bytes"]
        used += sum(scratch.measure(path, limit) for path in self._settings["writable"])
        if used >= limit or reply["status"] == -_signal.SIGXFSZ:
            reply["exceeded"] = reply["exceeded"] or "disk"
        return reply

    def _run_program(self, request: dict[str, Any], stdin: int) -> dict[str, Any]:
        settings = self._settings
        (stdout, stdout_writer), (stderr, stderr_writer) = _pipe(), _pipe()
        input_bytes = os.fstat(stdin).st_size
        argv = [*settings.get("prefix", ()), *request["argv"]]
        streams = (stdin, stdout_writer, stderr_writer)
        started = time.monotonic()
        if (pid := os.fork()) == 0:
            self._become_program(argv, request["env"], streams)
        for fd in streams:
            os.close(fd)
        if sys.platform == "linux":
            family: Family = procfs.ProcFamily(pid, settings.get("own_pids", False))
        else:
            family = Family(pid)
        watch = Watch(family, settings, self._channel, input_bytes)
        try:
            watch.until_done(stdout, stderr, self._child_ended)
            wall_s = time.monotonic() - started
        finally:
            family.end()
        watch.drain(stdout, stderr)
        os.close(stdout)
        os.close(stderr)
        cpu_s = max(watch.cpu_s, family.reaped_cpu_s)
        # The kernel's own totals catch what happened between two samples.
        exceeded = watch.exceeded
        if family.peak_bytes > settings["memory_bytes"]:
            exceeded = exceeded or "memory"
        if cpu_s > settings["cpu_s"]:
            exceeded = exceeded or "cpu"
        reply = {
            "status": family.status,
            "exceeded": exceeded,
            "cpu_s": cpu_s,
            "wall_s": wall_s,
            "memory_bytes": family.peak_bytes,
            "stdout": watch.stdout,
            "stderr": watch.stderr,
        }
        if family.status == _COULD_NOT_START:
            try:
                reply["error"] = os.read(self._start_error, 4096).decode(errors="replace")
            except BlockingIOError:  # The program chose that status itself.
                pass
        return reply

    def _become_program(
        self, argv: list[str], env: dict[str, str], streams: tuple[int, ...]
    ) -> NoReturn:
        try:
            os.setsid()
            for number, fd in enumerate(streams):
                os.dup2(fd, number)
            for step in self._before_exec:
                step()
            os.execve(argv[0], argv, env)
        except BaseException as error:
            os.write(self._start_error_writer, str(error).encode(errors="replace")[:4096])
        finally:
            os._exit(_COULD_NOT_START)
