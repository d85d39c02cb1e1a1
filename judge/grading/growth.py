"""How a right program's time grows with the size of its input."""

import contextlib
import threading
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from judge.core.blob import Blob
from judge.core.errors import InputError, JudgeError
from judge.core.problem import Case, Problem
from judge.core.program import Source
from judge.core.results import Usage, Verdict
from judge.core.study import Curve, CurveEnd
from judge.core.units import MIB
from judge.grading.generating import generate
from judge.grading.job import Job
from judge.grading.lane import open_lane
from judge.grading.protocols import split_answers
from judge.programs.program import Program
from judge.programs.workshop import Workshop
from judge.sandbox.types import Run

# One line is often easy by luck, so a `lines` problem gets several of each size.
_LINES = 5
# Below this, a time is mostly start-up and predicts nothing.
_TELLING_S = 0.15


@contextlib.contextmanager
def open_growth(workshop: Workshop, problem: Problem) -> Iterator["Growth"]:
    with workshop.sandbox.folder() as folder:
        yield Growth(workshop, problem, folder)


class Growth:
    """Measure the yardstick first: its outputs become the answers for the others."""

    def __init__(self, workshop: Workshop, problem: Problem, folder: Path) -> None:
        self._workshop, self._problem, self._folder = workshop, problem, folder
        self._inputs: dict[int, list[Blob]] = {}
        self._answers: dict[int, list[Blob]] = {}
        self._lock = threading.Lock()

    def _cases(self, size: int) -> list[Case]:
        with self._lock:
            if size not in self._inputs:
                seeds = range(1, _LINES + 1 if self._problem.io == "lines" else 2)
                try:
                    inputs = generate(self._workshop, self._problem, size, seeds, self._folder)
                    self._inputs[size] = list(inputs)
                except InputError:
                    raise JudgeError("the generator's output is not UTF-8 text") from None
        texts = self._inputs[size]
        answers = self._answers.get(size) or [Blob()] * len(texts)
        return [Case(str(size), *pair) for pair in zip(texts, answers, strict=True)]

    def measure(self, source: Source, is_yardstick: bool) -> Curve:
        growth = self._problem.growth
        points: list[tuple[int, float]] = []
        end: CurveEnd | None = None
        with self._workshop.build(source) as program:
            for size in growth.sizes:
                left = growth.budget_s - sum(seconds for _, seconds in points)
                last_size, last_s = points[-1] if points else (size, 0.0)
                if left <= 0 or (last_s > _TELLING_S and last_s * size / last_size > 1.2 * left):
                    end = "budget"
                    break
                end, run = self._try(source, program, size, left, is_yardstick)
                if end:
                    break
                points.append((size, run.usage.cpu_s or 0.0))
        return Curve(tuple(points), end or "complete")

    def _try(
        self, source: Source, program: Program, size: int, seconds: float, is_yardstick: bool
    ) -> tuple[CurveEnd | None, Run]:
        cases = self._cases(size)
        limits = self._problem.limits
        limits = replace(limits, time_s=seconds, output_bytes=max(limits.output_bytes, 64 * MIB))
        problem = replace(self._problem, cases=tuple(cases), limits=limits)
        with open_lane(Job(problem, source), program, self._workshop) as lane:
            run = lane.run(cases)
            if not run.succeeded:
                return ("budget" if run.exceeded in ("cpu", "starved") else "failed"), run
            outputs = split_answers(run.stdout, len(cases)) if len(cases) > 1 else [run.stdout]
            if outputs is None:
                return "wrong", run
            if is_yardstick:
                self._answers[size] = [Blob.of_text(o.decode(errors="replace")) for o in outputs]
            elif size in self._answers:
                judged = (
                    lane.judge_output(*pair, b"", Usage())
                    for pair in zip(cases, outputs, strict=True)
                )
                if any(result.verdict == Verdict.WA for result in judged):
                    return "wrong", run
        return None, run
