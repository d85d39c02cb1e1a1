"""A checker or interactor: a program with the interface of an ICPC output validator."""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from judge.core.errors import MachineTrouble
from judge.core.problem import Case, Problem
from judge.core.program import Source
from judge.core.results import ACCEPTED, CheckResult, Verdict
from judge.core.text.excerpt import excerpt
from judge.core.text.messages import Message
from judge.core.text.units import GIB, MIB
from judge.programs.builder import Builder
from judge.programs.ending import explain_failure
from judge.programs.program import Command
from judge.programs.trouble import is_suspect
from judge.sandbox.box import Content, Link
from judge.sandbox.types import Quota, Run

EXIT_ACCEPTED, _EXIT_WRONG = 42, 43
# An interactor in a slow language has to outlast a program in a fast one that asks for ever.
_INTERACTOR_FACTOR = 10
_FEEDBACK = ("feedback/judgemessage.txt", "feedback/teammessage.txt")


@dataclass(frozen=True)
class OutputValidator:
    job: str
    command: Command
    quota: Quota

    def run(self, case: Case, output: Content | Link) -> Run:
        files = {"case.in": case.input.chunks(), "case.ans": case.expected.chunks()}
        arguments = [*files, "feedback/"]
        return self.command.run(
            output, arguments, files={**files, _FEEDBACK[0]: ()}, collect=_FEEDBACK
        )

    def ruling(self, run: Run) -> CheckResult:
        """Raises MachineTrouble."""
        if run.exceeded or run.status not in (EXIT_ACCEPTED, _EXIT_WRONG):
            rule = f"the {self.job} must exit with {EXIT_ACCEPTED} (right) or {_EXIT_WRONG} (wrong)"
            fault = f"{rule}, but {explain_failure(self.command, run, self.quota)}"
            if is_suspect(run):
                raise MachineTrouble(fault)
            return CheckResult(Verdict.JE, message=Message.verbatim(fault))
        if run.status == EXIT_ACCEPTED:
            return ACCEPTED
        feedback = b"\n".join(filter(None, (text.strip() for text in run.collected.values())))
        said = excerpt(self.command.tidy(feedback or run.stderr)).strip()
        return CheckResult.wrong(Message.verbatim(said) or Message.of(f"{self.job}-refused"))


@contextlib.contextmanager
def open_output_validator(
    problem: Problem, source: Source, job: str, builder: Builder, time_factor: float = 1.0
) -> Iterator[OutputValidator]:
    """`time_factor` is that of the program which an interactor has to keep up with."""
    largest = max((case.input.size + case.expected.size for case in problem.cases), default=0)
    time_s = problem.judging.limits.time_s * time_factor
    cpu_s = _INTERACTOR_FACTOR * max(1.0, time_s) if job == "interactor" else max(5.0, 2 * time_s)
    quota = Quota(cpu_s * source.time_factor, 2 * GIB, 8 * MIB, largest + 64 * MIB)
    with builder.problem_program(source, job).command(builder.sandbox, quota) as command:
        yield OutputValidator(job, command, quota)
