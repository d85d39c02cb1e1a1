"""What the grader is asked to do, and what it says while doing it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from judge.core.problem import Case, Problem
from judge.core.program import Source
from judge.core.results import Role


@dataclass(frozen=True)
class Job:
    """One program to grade on one problem.

    `runners` is how many of its cases may run at once, each in its own box. With `refresh`, it runs
    even if its results are cached.

    With `outputs`, by the digest of each sample's input, nothing runs: they are self-reported.

    `watch` gets each case that is judged on this machine, with its output and standard error. A
    grade keeps those only for a failure.
    """

    problem: Problem
    source: Source
    role: Role = "contestant"
    runners: int = 1
    outputs: Mapping[str, str] | None = None
    refresh: bool = False
    watch: Callable[[Case, bytes, bytes], None] | None = None


@dataclass(frozen=True)
class Progress:
    job: Job
    cases_done: int


Emit = Callable[[Progress], None]
