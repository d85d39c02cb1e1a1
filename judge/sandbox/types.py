"""What a caller asks of a sandbox, and what it gets back."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol

from judge.core.results import Usage

# "starved" is no fault of the program: the machine never gave it the CPU time that it was due.
Limit = Literal["cpu", "wall", "memory", "output", "disk", "processes", "starved"]


@dataclass(frozen=True)
class Quota:
    """What each run in a box may use. Threads count as processes."""

    cpu_s: float
    memory_bytes: int
    output_bytes: int
    disk_bytes: int
    processes: int = 128

    @property
    def wall_s(self) -> float:
        """Time spent waiting for a free core does not count towards this."""
        return 2 * self.cpu_s + 1


@dataclass(frozen=True)
class View:
    """The files that a program sees. Where paths nest, the deepest one decides."""

    scratch: Path
    readable: tuple[Path, ...]
    writable: tuple[Path, ...]
    hidden: tuple[Path, ...]

    def holes(self) -> list[Path]:
        """The hidden paths that a readable one would otherwise expose."""
        return [
            path
            for path in self.hidden
            if path.exists() and any(root in path.parents for root in self.readable)
        ]


@dataclass(frozen=True)
class Run:
    """`status` is the exit status, or minus the number of the signal that ended the program."""

    status: int
    exceeded: Limit | None
    usage: Usage
    stdout: bytes
    stderr: bytes
    collected: dict[str, bytes]

    @property
    def succeeded(self) -> bool:
        return self.status == 0 and self.exceeded is None


@dataclass(frozen=True)
class Launch:
    """How to start a supervisor: the words before its command, and its own settings."""

    wrapper: list[str]
    settings: dict[str, Any]


class Backend(Protocol):
    name: str

    def launch(self, view: View, quota: Quota) -> Launch:
        """Raises JudgeError if this machine lacks what the back end needs."""

    def advice(self, failure: str) -> str:
        """How to make the back end work, given how its probe failed."""

    def gaps(self) -> list[str]:
        """The protections that it is known not to give on this machine."""
