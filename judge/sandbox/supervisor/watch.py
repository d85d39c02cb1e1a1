"""Watching one run until it ends or passes a limit."""

from __future__ import annotations

import os
import select
import time

from judge.sandbox.supervisor.scratch import measure

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from judge.sandbox.supervisor.channel import Channel
    from judge.sandbox.supervisor.tree import ProcessTree

_CHUNK = 1 << 16
_STDERR_KEPT = 1 << 14
# A program that is always ready to run, yet gets under 1/30 of a core, cannot be judged.
_STARVED_WALL_FACTOR = 15


class Watch:
    def __init__(
        self, tree: ProcessTree, quota: dict[str, Any], channel: Channel, input_bytes: int
    ) -> None:
        self._tree, self._quota, self._channel = tree, quota, channel
        self._input_bytes = input_bytes
        self._seen_cpu_s: dict[int, float] = {}
        self._elapsed_s = self._charged_s = 0.0
        self._stdout_bytes = 0
        self.cpu_s = 0.0
        self.stdout = self.stderr = b""
        self.exceeded: str | None = None

    def until_done(self, stdout: int, stderr: int, child_ended: int) -> None:
        """Raises EOFError if the judge goes away."""
        tree, judge = self._tree, self._channel.socket.fileno()
        poller = select.poll()
        for fd in (stdout, stderr, child_ended, judge):
            poller.register(fd, select.POLLIN)
        sampled = time.monotonic()
        while tree.status is None and self.exceeded is None:
            for fd, _ in poller.poll(tree.interval_s * 1000):
                if fd == judge:
                    raise EOFError
                if fd == child_ended:
                    os.read(fd, _CHUNK)
                    tree.reap()
                elif not self._read(fd, fd == stdout):
                    poller.unregister(fd)
            now = time.monotonic()
            if now - sampled >= tree.interval_s and tree.status is None:
                # A long gap means that we were suspended too, which is not the program's doing.
                self.exceeded = self.exceeded or self._check(min(now - sampled, 0.25))
                sampled = now

    def drain(self, stdout: int, stderr: int) -> None:
        """Take what is left in the pipes, without waiting for anyone who still holds them."""
        for fd in (stdout, stderr):
            for _ in range(32):  # A pipe holds 1 MiB at most.
                if not self._read(fd, fd == stdout):
                    break

    def _read(self, fd: int, is_stdout: bool) -> bool:
        try:
            chunk = os.read(fd, _CHUNK)
        except BlockingIOError:
            return False
        if not is_stdout:
            # The start has the first error, and the end has the reason for a crash.
            self.stderr += chunk
            if len(self.stderr) > 2 * _STDERR_KEPT:
                self.stderr = self.stderr[:_STDERR_KEPT] + self.stderr[-_STDERR_KEPT:]
            return bool(chunk)
        room = self._quota["output_bytes"] - self._stdout_bytes
        if len(chunk) > room:
            self.exceeded = self.exceeded or "output"
            chunk = chunk[:room]
        self._stdout_bytes += len(chunk)
        self.stdout += chunk
        if len(self.stdout) >= _CHUNK:
            self._channel.send(self.stdout)
            self.stdout = b""
        return bool(chunk)

    def _check(self, gap_s: float) -> str | None:
        tree, quota = self._tree, self._quota
        sample = tree.sample()
        tree.peak_bytes = max(tree.peak_bytes, sample.memory_bytes)
        # Children that nobody waits for leave no record, so remember what each was seen to use.
        self._seen_cpu_s.update(sample.own_cpu_s)
        recorded = tree.reaped_cpu_s + sum(sample.own_cpu_s.values()) + sample.children_cpu_s
        cpu_s = max(self.cpu_s, recorded, sum(self._seen_cpu_s.values()))
        # Waiting for a core on a busy machine is not charged as wall time.
        self._charged_s += min(gap_s, cpu_s - self.cpu_s) if sample.runnable else gap_s
        self._elapsed_s += gap_s
        self.cpu_s = cpu_s
        if sample.tasks > quota["processes"]:
            return "processes"
        if tree.peak_bytes > quota["memory_bytes"]:
            return "memory"
        if cpu_s > quota["cpu_s"]:
            return "cpu"
        if self._charged_s > quota["wall_s"]:
            return "wall"
        limit = quota["disk_bytes"]
        used = max(0, tree.unnamed_bytes(sample) - self._input_bytes)
        used += sum(measure(path, limit) for path in (quota["scratch"], *quota["writable"]))
        if used >= limit:
            return "disk"
        return "starved" if self._elapsed_s > _STARVED_WALL_FACTOR * quota["wall_s"] else None
