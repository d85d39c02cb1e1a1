"""A problem, once its problem.yaml has been checked."""

from dataclasses import dataclass
from typing import Literal

from judge.core.blob import Blob
from judge.core.program import Source, SourceFile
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

    def as_pair(self) -> tuple[str, str]:
        """The whole input and answer, as doukaku writes them: with no final newline."""
        text, answer = (b"".join(blob.chunks()).decode() for blob in (self.input, self.expected))
        return text.removesuffix("\n"), answer.removesuffix("\n")


@dataclass(frozen=True)
class GrowthPlan:
    """`budget_s` is the CPU time for one program's whole curve."""

    sizes: tuple[int, ...] = ()
    budget_s: float = 3.0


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
    figure: Source | None = None
    growth: GrowthPlan = GrowthPlan()
    images: tuple[SourceFile, ...] = ()
