"""A checker or interactor: a program with the interface of an ICPC output validator."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from judge.core.problem import Case, Problem
from judge.core.program import Source
from judge.core.results import ACCEPTED, CheckResult, Verdict
from judge.core.text.excerpt import excerpt
from judge.core.text.messages import Message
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

    def ruling(self, run: Run) -> CheckResult:
        if run.exceeded or run.status not in (_ACCEPTED, _WRONG):
            rule = f"the {self.job} must exit with {_ACCEPTED} (right) or {_WRONG} (wrong)"
            fault = f"{rule}, but {explain_failure(self.command, run, self.quota)}"
            return CheckResult(Verdict.JE, message=Message.verbatim(fault))
        if run.status == _ACCEPTED:
            return ACCEPTED
        feedback = b"\n".join(filter(None, (text.strip() for text in run.collected.values())))
        said = excerpt(self.command.tidy(feedback or run.stderr)).strip()
        return CheckResult.wrong(Message.verbatim(said) or Message.of(f"{self.job}-refused"))


@contextlib.contextmanager
def open_output_validator(
    problem: Problem, source: Source, job: str, builder: Builder
) -> Iterator[OutputValidator]:
    largest = max(case.input.size + case.expected.size for case in problem.cases)
    # An interactor has to outwait a program that sleeps through all of its own limit.
    quota = Quota(max(5.0, 2 * problem.judging.limits.time_s), 2 * GIB, 8 * MIB, largest + 64 * MIB)
    with builder.problem_program(source, job).command(builder.sandbox, quota) as command:
        yield OutputValidator(job, command, quota)
