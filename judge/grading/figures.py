"""Drawing each case with the problem's `figure` program."""

from collections.abc import Callable
from itertools import takewhile

from judge.core.errors import JudgeError
from judge.core.fingerprint import fingerprint
from judge.core.problem import Problem
from judge.grading.cache import program_key
from judge.grading.grader import Grader
from judge.grading.tools import open_figure

MAX_FIGURES = 500
_MAX_FAILURES = 3


def draw_figures(
    grader: Grader, problem: Problem, warn: Callable[[str], None], *, cached_only: bool = False
) -> dict[str, bytes]:
    """SVG by the digest of a case's input. A failure is only a warning."""
    if problem.figure is None:
        return {}
    builder = grader.builder
    program = program_key(problem.figure, builder)
    cases = {
        fingerprint("figure", program, case.input.digest): case
        for case in problem.cases[:MAX_FIGURES]
    }
    drawn = grader.cache.get(str, cases)
    fresh: dict[str, str] = {}
    failures: list[str] = []
    if not cached_only and (missing := [key for key in cases if key not in drawn]):
        try:
            with open_figure(builder, problem) as draw:
                for key in takewhile(lambda _: len(failures) < _MAX_FAILURES, missing):
                    try:
                        fresh[key] = draw(cases[key].input).decode()
                    except JudgeError as error:
                        failures.append(f"no figure for case {cases[key].name}: {error}")
        except JudgeError as error:
            failures.append(str(error))
    builder.sandbox.raise_if_stopped()
    for failure in failures:
        warn(f"{problem.slug}: {failure}")
    grader.cache.put(fresh)
    return {cases[key].input.digest: svg.encode() for key, svg in (drawn | fresh).items() if svg}
