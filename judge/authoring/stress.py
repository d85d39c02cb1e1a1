"""Looking for an input on which a program and the first reference disagree."""

import contextlib
import itertools
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from judge.authoring.answers import judged, open_answerer, open_program
from judge.authoring.shrink import shrink
from judge.core.blob import Blob
from judge.core.errors import ProblemFault, mistake
from judge.core.listener import Listener
from judge.core.problem import Batch, Case, Problem
from judge.core.program import Source
from judge.core.results import CaseResult, Verdict
from judge.grading.batch import grade_all
from judge.grading.grader import Grader
from judge.grading.job import Job
from judge.grading.runners.case_runner import CaseRunner
from judge.grading.tools import open_generator, open_validator
from judge.programs.builder import Builder

_SHRINKING_S = 12
_REMEMBERED_CHARACTERS = 10_000
_REMEMBERED_STEPS = 16


@dataclass(frozen=True)
class Finding:
    case: Case
    result: CaseResult
    seed: int
    size: int


@contextlib.contextmanager
def open_stress(builder: Builder, problem: Problem, batches: Sequence[Batch]) -> Iterator["Stress"]:
    with (
        open_generator(builder, problem) as generate,
        open_validator(builder, problem) as validate,
        open_answerer(builder, problem) as answer,
    ):
        yield Stress(builder, problem, batches, generate, validate, answer)


@dataclass
class Stress:
    builder: Builder
    problem: Problem
    batches: Sequence[Batch]
    generate: Callable[[int, int], str]
    validate: Callable[[Blob], str | None]
    answer: Callable[[str, str], Case]

    def __post_init__(self) -> None:
        self._made: dict[int, Case] = {}  # Each program of `--all` meets the same inputs.

    def _case(self, seed: int, size: int) -> Case:
        if case := self._made.get(seed):
            return case
        case = self.answer(f"seed {seed}, size {size}", self.generate(seed, size))
        if case.input.size < _REMEMBERED_CHARACTERS:
            self._made[seed] = case
        return case

    def search(
        self,
        source: Source,
        seconds: float,
        *,
        shrinking_s: float = _SHRINKING_S,
        first_seed: int = 1,
        is_secret: Callable[[str], bool] = lambda _: False,
    ) -> Finding | int:
        """A failing input, or how many were tried. Raises NotInstalled or BuildFailed.

        An input that `is_secret` is passed over, and so is all that could be shrunk from it.
        """
        with open_program(self.builder, self.problem, source) as runner:
            deadline = time.monotonic() + seconds
            for tried, batch in enumerate(itertools.cycle(self.batches), 1):
                case = self._case(seed := first_seed + tried - 1, batch.size)
                result = judged(runner, case)
                # Each size's first input, and any that is about to be blamed on the program.
                is_checked = result.failure or tried <= len(self.batches)
                if is_checked and (complaint := self.validate(case.input)):
                    raise ProblemFault(f"the validator refuses {case.name}: {complaint}")
                if result.failure and not is_secret(case.input.text):
                    steps = self._shrunk(runner, case, result.verdict, shrinking_s)
                    shown = (step for step in steps if not is_secret(step[0].input.text))
                    case, result = next(shown, (case, result))
                    return Finding(replace(case, group=batch.group), result, seed, batch.size)
                if time.monotonic() > deadline:
                    break
        return tried

    def _shrunk(
        self, runner: CaseRunner, case: Case, verdict: Verdict, seconds: float
    ) -> Sequence[tuple[Case, CaseResult]]:
        """The last few inputs on the way down that fail alike, the smallest first."""
        # With no validator, a smaller input might fail only because it breaks the rules.
        if self.problem.validator is None:
            return ()
        deadline = time.monotonic() + seconds
        steps = deque[tuple[Case, CaseResult]](maxlen=_REMEMBERED_STEPS)

        @cache
        def fails(text: str) -> bool:
            if time.monotonic() > deadline or self.validate(Blob.of_text(text + "\n")):
                return False
            try:
                smaller = self.answer(case.name, text + "\n")
            except ProblemFault:
                return False
            if (outcome := judged(runner, smaller)).verdict == verdict:
                steps.appendleft((smaller, outcome))
            return outcome.verdict == verdict

        shrink(case.input.text, fails)
        return steps


def runnable(grader: Grader, problem: Problem, source: Source) -> Source:
    grade = grader.grade(Job(replace(problem, cases=problem.cases[:1]), source))
    if grade.usage.cpu_s is None:
        raise mistake(
            source.name, f"it cannot run ({grade.verdict}): {grade.message}", "mend that first"
        )
    return source


def accepted(
    grader: Grader, problem: Problem, sources: Sequence[Source], listener: Listener
) -> list[Source]:
    grades = grade_all(grader, [Job(problem, source) for source in sources], None, listener)
    return [s for s, grade in zip(sources, grades, strict=True) if grade.verdict == Verdict.AC]


def unsaved(problem: Problem, cases: list[Case]) -> list[Case]:
    known = {case.input.digest for case in problem.cases}
    fresh = {case.input.digest: case for case in cases if case.input.digest not in known}
    return [replace(case, name=f"stress-{digest[:8]}") for digest, case in fresh.items()]
