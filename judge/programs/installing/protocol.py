"""What the installer and its downloading process say to each other."""

from dataclasses import dataclass
from pathlib import Path

from judge.core.errors import Diagnostic
from judge.core.program import Words


@dataclass(frozen=True)
class Request:
    """The versions in the prefix `like` are preferred to newer ones."""

    prefix: Path
    package_cache: Path
    packages: Words
    libraries: Words
    like: Path | None


@dataclass(frozen=True)
class Plan:
    packages: int
    size_bytes: int


@dataclass(frozen=True)
class Progress:
    arrived_bytes: int


@dataclass(frozen=True)
class Step:
    doing: str


@dataclass(frozen=True)
class Failure:
    cause: str
    is_unsolvable: bool = False


@dataclass(frozen=True)
class Mistake:
    diagnostics: tuple[Diagnostic, ...]


News = Plan | Progress | Step | Failure | Mistake
