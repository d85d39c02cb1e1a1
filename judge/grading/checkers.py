"""Deciding whether an output answers a case."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial

from judge.core.errors import JudgeError
from judge.core.excerpt import excerpt
from judge.core.problem import Case, Problem, ProgramChecker
from judge.core.units import GIB, MIB
from judge.grading.exact import first_difference
from judge.programs.ending import explain_failure
from judge.programs.program import Command
from judge.programs.workshop import Workshop
from judge.sandbox.types import Quota

# Returns why the output is wrong, or None if it is right. Raises JudgeError if it cannot tell.
Check = Callable[[Case, bytes], str | None]

_ACCEPTED, _WRONG = 42, 43
_FEEDBACK = ("feedback/judgemessage.txt", "feedback/teammessage.txt")


@contextlib.contextmanager
def open_checker(problem: Problem, workshop: Workshop) -> Iterator[Check]:
    if not isinstance(problem.checker, ProgramChecker):
        yield _check_exact
        return
    program = workshop.problem_program(problem.checker.source, "checker")
    largest = max(case.input.size + case.expected.size for case in problem.cases)
    quota = Quota(max(5.0, 2 * problem.limits.time_s), 2 * GIB, 8 * MIB, largest + 64 * MIB)
    with program.command(workshop.sandbox, quota) as command:
        yield partial(_check_with_program, command, quota)


def _check_exact(case: Case, output: bytes) -> str | None:
    if (difference := first_difference(case.expected, output)) is None:
        return None
    if not output.strip():
        return "The program printed no answer."
    if difference.output is None:
        return f"The output ends before line {difference.line}."
    if not difference.expected and difference.line > case.expected.lines:
        return f"The output goes on after the answer, at line {difference.line}."
    return f"The output differs from the answer on line {difference.line}."


def _check_with_program(command: Command, quota: Quota, case: Case, output: bytes) -> str | None:
    run = command.run(
        [output],
        ["case.in", "case.ans", "feedback/"],
        files={
            "case.in": case.input.chunks(),
            "case.ans": case.expected.chunks(),
            _FEEDBACK[0]: (),
        },
        collect=_FEEDBACK,
    )
    if run.exceeded or run.status not in (_ACCEPTED, _WRONG):
        rule = f"the checker must exit with {_ACCEPTED} (right) or {_WRONG} (wrong)"
        raise JudgeError(f"{rule}, but {explain_failure(command, run, quota)}")
    if run.status == _ACCEPTED:
        return None
    feedback = b"\n".join(filter(None, (text.strip() for text in run.collected.values())))
    return (
        excerpt(command.tidy(feedback or run.stderr)).strip() or "The checker refused the output."
    )
