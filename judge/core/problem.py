"""A problem, once its problem.yaml has been checked."""

from dataclasses import dataclass
from typing import Literal

from judge.core.blob import Blob
from judge.core.program import Source
from judge.core.units import MIB

Protocol = Literal["stdin", "file", "lines"]


@dataclass(frozen=True)
class Localized:
    en: str = ""
    ja: str = ""

    def pick(self, locale: str) -> str:
        return (self.ja or self.en) if locale == "ja" else (self.en or self.ja)


@dataclass(frozen=True)
class Limits:
    """For one case."""

    time_s: float = 2.0
    memory_bytes: int = 256 * MIB
    output_bytes: int = 8 * MIB


@dataclass(frozen=True, slots=True)
class Case:
    name: str
    input: Blob
    expected: Blob
    sample: bool = False


@dataclass(frozen=True)
class ExactChecker:
    pass


@dataclass(frozen=True)
class ProgramChecker:
    source: Source


Checker = ExactChecker | ProgramChecker


@dataclass(frozen=True)
class Problem:
    slug: str
    title: Localized
    cases: tuple[Case, ...]
    io: Protocol = "stdin"
    limits: Limits = Limits()
    checker: Checker = ExactChecker()
    references: tuple[Source, ...] = ()
    statement: Localized = Localized()
    generator: Source | None = None
    validator: Source | None = None
