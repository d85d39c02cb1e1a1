"""What happened at a live event, as its database holds it. Times are Unix times."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from judge.core.program import SourceFile
from judge.core.results import Verdict


@dataclass(frozen=True, slots=True)
class Contestant:
    id: int
    name: str
    token: str
    removed: bool


@dataclass(frozen=True)
class Upload:
    """What a contestant sent. `outputs`, by the digest of a sample's input, is self-reported."""

    files: tuple[SourceFile, ...]
    is_folder: bool = False
    outputs: Mapping[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Submission:
    """`round` counts rejudges. The fields from `verdict` on are None until this round is judged."""

    id: int
    contestant: int
    problem: str
    language: str
    self_reported: bool
    received_at: float
    contest_s: float
    round: int
    earlier_verdict: Verdict | None
    verdict: Verdict | None
    passed: int | None
    total: int | None
    score: float | None
    judged_at: float | None


@dataclass(frozen=True, slots=True)
class Clarification:
    """A question, perhaps answered; with no contestant, an announcement."""

    id: int
    at: float
    contestant: int | None
    question: str
    answer: str
    is_public: bool


@dataclass(frozen=True)
class EventState:
    """Never changed in place, so a reader needs no lock."""

    settings: Mapping[str, Any] = field(default_factory=dict)
    contestants: Mapping[int, Contestant] = field(default_factory=dict)
    submissions: Mapping[int, Submission] = field(default_factory=dict)
    messages: Mapping[int, Clarification] = field(default_factory=dict)
    notes: Mapping[tuple[int, str], str] = field(default_factory=dict)

    @cached_property
    def present(self) -> list[Contestant]:
        return [contestant for contestant in self.contestants.values() if not contestant.removed]

    @cached_property
    def standing(self) -> list[Submission]:
        """Those of contestants who have not been removed, oldest first."""
        return [s for s in self.submissions.values() if not self.contestants[s.contestant].removed]
