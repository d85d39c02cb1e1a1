"""All that a site shows. Templates see nothing else, so what is left out here cannot leak."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from judge.contest.scoreboard import Attempt
from judge.core.measurements import Measurements
from judge.core.problem import Localized, Problem
from judge.core.program import Source
from judge.core.results import Grade
from judge.core.rules import Rules


def url_name(name: str) -> str:
    """Unique to `name`, and the same in a link and on a disk that ignores case."""
    plain = re.sub(r"[^a-z0-9_]+", "-", name.lower()).strip("-")[:40]
    if plain == name:
        return name
    return f"{plain}.{hashlib.sha256(name.encode()).hexdigest()[:8]}".lstrip(".")


def author_of(source: Source) -> str:
    return source.name if source.is_folder else PurePosixPath(source.name).stem


@dataclass(frozen=True, eq=False)
class SubmissionReport:
    """A graded program. A private one has no files in its source."""

    author: str
    source: Source
    grade: Grade
    note: str = ""
    measurements: Measurements = field(default_factory=Measurements)
    size_bytes: int = 0
    is_private: bool = False

    @staticmethod
    def of(author: str, source: Source, grade: Grade, note: str = "") -> "SubmissionReport":
        return SubmissionReport(
            author, source, grade, note, size_bytes=sum(len(f.data) for f in source.files)
        )

    @property
    def is_reference(self) -> bool:
        return self.grade.role == "reference"

    @property
    def name(self) -> str:
        return self.grade.submission

    @property
    def language(self) -> str:
        return self.source.language.name if self.source.language else ""

    @cached_property
    def key(self) -> str:
        return f"{'reference' if self.is_reference else 'by'}-{url_name(self.name)}"


@dataclass(frozen=True, eq=False)
class ProblemReport:
    """A problem and its entries, references first. A `withheld` case, by position, is empty."""

    problem: Problem
    entries: Sequence[SubmissionReport]
    figures: Mapping[str, bytes] = field(default_factory=dict)
    withheld: frozenset[int] = frozenset()

    @cached_property
    def folder(self) -> str:
        return f"problems/{url_name(self.problem.slug)}"

    @cached_property
    def references(self) -> list[SubmissionReport]:
        return [entry for entry in self.entries if entry.is_reference]

    @cached_property
    def submissions(self) -> list[SubmissionReport]:
        return [entry for entry in self.entries if not entry.is_reference]

    def page_of(self, entry: SubmissionReport) -> str:
        return f"{self.folder}/{entry.key}.html"


@dataclass(frozen=True)
class Site:
    title: Localized
    sandbox: str
    sheets: Sequence[ProblemReport]
    attempts: Sequence[Attempt] = ()
    rules: Rules = field(default_factory=Rules)
    is_public: bool = False
