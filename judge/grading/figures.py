"""Drawing each case with the problem's `figure` program."""

from collections.abc import Callable

from judge.core.errors import JudgeError
from judge.core.problem import Problem
from judge.core.svg import clean_svg
from judge.core.units import GIB, MIB
from judge.grading.grader import Grader
from judge.grading.memory import digest, program_key
from judge.programs.ending import explain_failure
from judge.sandbox.types import Quota

MAX_FIGURES = 500
_QUOTA = Quota(cpu_s=5, memory_bytes=GIB, output_bytes=MIB, disk_bytes=64 * MIB)


def draw_figures(grader: Grader, problem: Problem, warn: Callable[[str], None]) -> dict[str, bytes]:
    """SVG by the digest of a case's input. The first failure ends the drawing, with a warning."""
    if problem.figure is None:
        return {}
    workshop = grader.workshop
    program = program_key(problem.figure, workshop)
    cases = {
        digest("figure", program, case.input.digest): case for case in problem.cases[:MAX_FIGURES]
    }
    drawn: dict[str, str] = grader.cache.get(cases)
    fresh: dict[str, str] = {}
    try:
        if missing := [key for key in cases if key not in drawn]:
            built = workshop.problem_program(problem.figure, "figure program")
            with built.command(workshop.sandbox, _QUOTA) as command:
                for key in missing:
                    run = command.run(cases[key].input.chunks())
                    try:
                        if not run.succeeded:
                            raise ValueError(explain_failure(command, run, _QUOTA))
                        fresh[key] = clean_svg(run.stdout).decode() if run.stdout.strip() else ""
                    except ValueError as error:
                        raise JudgeError(f"no figure for case {cases[key].name}: {error}") from None
    except JudgeError as error:
        workshop.sandbox.raise_if_stopped()
        warn(f"{problem.slug}: {error}")
    grader.cache.put(fresh)
    return {cases[key].input.digest: svg.encode() for key, svg in (drawn | fresh).items() if svg}
