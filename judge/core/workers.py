"""Another machine that judges."""

from dataclasses import dataclass


@dataclass(frozen=True)
class WorkerStatus:
    """It runs a job in each of its `slots`."""

    name: str
    version: str
    sandbox: str
    slots: int
    busy: int
    done: int
    languages: tuple[str, ...]
