"""A checker or interactor: a program with the interface of an ICPC output validator."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from judge.core.errors import JudgeError
from judge.core.problem import Case, Problem
from judge.core.program import Source
from judge.core.text.excerpt import excerpt
from judge.core.text.units import GIB, MIB
from judge.programs.builder import Builder
from judge.programs.ending import explain_failure
from judge.programs.program import Command
from judge.sandbox.box import Content, Pipes
from judge.sandbox.types import Quota, Run

_ACCEPTED, _WRONG = 42, 43
_FEEDBACK = ("feedback/judgemessage.txt", "feedback/teammessage.txt")


@dataclass(frozen=True)
class OutputValidator:
    job: str
    command: Command
    quota: Quota

    def run(self, case: Case, output: Content | Pipes) -> Run:
        files = {"case.in": case.input.chunks(), "case.ans": case.expected.chunks()}
        arguments = [*files, "feedback/"]
        return self.command.run(
            output, arguments, files={**files, _FEEDBACK[0]: ()}, collect=_FEEDBACK
        )

    def complaint(self, run: Run) -> str | None:
        """Why it refused the output, or None if it accepted it. Raises JudgeError for neither."""
        if run.exceeded or run.status not in (_ACCEPTED, _WRONG):
            rule = f"the {self.job} must exit with {_ACCEPTED} (right) or {_WRONG} (wrong)"
            raise JudgeError(f"{rule}, but {explain_failure(self.command, run, self.quota)}")
        if run.status == _ACCEPTED:
            return None
        feedback = b"\n".join(filter(None, (text.strip() for text in run.collected.values())))
        said = excerpt(self.command.tidy(feedback or run.stderr)).strip()
        return said or f"The {self.job} refused the output."


@contextlib.contextmanager
def open_output_validator(
    problem: Problem, source: Source, job: str, builder: Builder
) -> Iterator[OutputValidator]:
    largest = max(case.input.size + case.expected.size for case in problem.cases)
    # An interactor has to outwait a program that sleeps through all of its own limit.
    quota = Quota(max(5.0, 2 * problem.judging.limits.time_s), 2 * GIB, 8 * MIB, largest + 64 * MIB)
    with builder.problem_program(source, job).command(builder.sandbox, quota) as command:
        yield OutputValidator(job, command, quota)
