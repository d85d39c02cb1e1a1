"""All the processes of one run: reading their use, and ending them."""

import _signal  # type: ignore[import-not-found]
import os
import sys

_RUSAGE_UNIT = 1 if sys.platform == "darwin" else 1024


class Sample:
    """One reading of the processes that are alive."""

    def __init__(self) -> None:
        self.own_cpu_s: dict[int, float] = {}
        self.children_cpu_s = 0.0
        self.memory_bytes = 0
        self.tasks = 0
        self.runnable = False


class ProcessTree:
    """A process group, read through `ps` so that it works on any Unix."""

    interval_s = 0.1

    def __init__(self, leader: int) -> None:
        self.leader = leader
        self.target = -leader  # As kill() and wait4() name the whole tree.
        self.status: int | None = None
        self.reaped_cpu_s = 0.0
        self.peak_bytes = 0

    def reap(self, block: bool = False) -> None:
        while True:
            try:
                pid, status, used = os.wait4(self.target, 0 if block else os.WNOHANG)
            except ChildProcessError:
                return
            if pid == 0:
                return
            self.reaped_cpu_s += used.ru_utime + used.ru_stime
            self.peak_bytes = max(self.peak_bytes, used.ru_maxrss * _RUSAGE_UNIT)
            if pid == self.leader:
                self.status = os.waitstatus_to_exitcode(status)

    def end(self) -> None:
        if self.status is None:
            # With no sandbox, it may have left its group.
            os.kill(self.leader, _signal.SIGKILL)
        try:
            os.kill(self.target, _signal.SIGKILL)
        except (ProcessLookupError, PermissionError):  # macOS says EPERM of a group of zombies.
            pass
        self.reap(block=True)

    def sample(self) -> Sample:
        sample = Sample()
        for line in _output_of(["/bin/ps", "-A", "-o", "pgid,pid,rss,state,time"]).splitlines()[1:]:
            group, pid, kib, state, clock = line.split()
            if int(group) == self.leader:
                parts = reversed(clock.rpartition(b"-")[2].split(b":"))
                sample.own_cpu_s[int(pid)] = sum(float(p) * 60**n for n, p in enumerate(parts))
                sample.memory_bytes += int(kib) * 1024
                sample.tasks += 1
                sample.runnable |= state.startswith(b"R")
        return sample

    def unnamed_bytes(self, sample: Sample) -> int:
        """The space held by files that are open but deleted; `ps` cannot tell."""
        return 0


def _output_of(argv: list[str]) -> bytes:
    reader, writer = os.pipe()
    pid = os.posix_spawn(argv[0], argv, {}, file_actions=[(os.POSIX_SPAWN_DUP2, writer, 1)])
    os.close(writer)
    with open(reader, "rb") as pipe:
        output = pipe.read()
    os.waitpid(pid, 0)
    return output
