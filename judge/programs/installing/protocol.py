"""What the installer and its downloading process say to each other."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from judge.core.program import Words


@dataclass(frozen=True)
class Request:
    prefix: Path
    package_cache: Path
    packages: Words
    libraries: Words


@dataclass(frozen=True)
class Plan:
    packages: int
    size_bytes: int


@dataclass(frozen=True)
class Progress:
    arrived_bytes: int


@dataclass(frozen=True)
class Failure:
    blamed: Literal["packages", "settings", "other"]
    cause: str


News = Plan | Progress | Failure
