"""A submission's box and a checker, judging one run at a time."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain

from judge.core.errors import JudgeError
from judge.core.problem import Case, Problem
from judge.core.program import Source
from judge.core.results import ACCEPTED, CaseResult, CheckResult, Usage, Verdict
from judge.core.text.messages import Message
from judge.core.text.units import MIB
from judge.grading.checkers.dispatch import Check, open_checker
from judge.grading.checkers.output_validator import OutputValidator, open_output_validator
from judge.grading.job import Job
from judge.grading.runners.evidence import gather
from judge.grading.runners.interaction import Interaction, interact
from judge.programs.builder import Builder
from judge.programs.ending import describe_ending
from judge.programs.program import Command, Program
from judge.sandbox.types import Limit, Quota, Run

SCRATCH_BYTES = 64 * MIB

_VERDICTS: dict[Limit | None, Verdict] = {
    "cpu": Verdict.TLE,
    "wall": Verdict.TLE,
    "memory": Verdict.MLE,
    "output": Verdict.OLE,
    "disk": Verdict.OLE,
    "processes": Verdict.RTE,
    "starved": Verdict.JE,
    None: Verdict.RTE,
}
# The caller of solve() talks on descriptors 3 and 4, so what the file prints or reads is harmless.
_ASIDE = ("/bin/sh", "-c", 'exec "$@" 3>&1 4<&0 >&2 </dev/null', "sh")
_NO_CASES = b'{"event_id": "", "event_url": "", "test_data": []}\n'
_DEFINES_SOLVE = re.compile(rb"\b(?:def|function|const|let|var) +solve\b")


def _can_be_called(source: Source, problem: Problem) -> bool:
    has_caller = source.entry and source.language and source.language.function
    return bool(has_caller) and problem.judging.io != "file" and not problem.judging.interactor


def function_refusal(source: Source, problem: Problem) -> str:
    if not source.wants_function or _can_be_called(source, problem):
        return ""
    where = "an interactive problem" if problem.judging.interactor else "this language"
    where = "a problem with `io: file`" if problem.judging.io == "file" else where
    return f"`judge: function` does not work with {where}; remove it, and read the input yourself"


@contextlib.contextmanager
def open_runner(job: Job, program: Program, builder: Builder) -> Iterator["CaseRunner"]:
    problem, language = job.problem, job.source.language
    limits = problem.judging.limits
    given = max(case.input.size for case in problem.cases) if problem.judging.io == "file" else 0
    quota = Quota(limits.time_s, limits.memory_bytes, limits.output_bytes, SCRATCH_BYTES + given)
    words = language.function if language and job.source.wants_function else ()
    with program.command(builder.sandbox, quota, words) as command:
        if problem.judging.interactor:
            with open_output_validator(
                problem, problem.judging.interactor, "interactor", builder
            ) as other:
                yield InteractiveCaseRunner(job, command, quota, other)
        else:
            with open_checker(problem, builder) as check:
                yield CaseRunner(job, command, quota, check)


class CaseRunner:
    """Runs one program on cases, one run at a time, and has each output checked."""

    def __init__(self, job: Job, command: Command, quota: Quota, check: Check) -> None:
        self._command, self._quota, self._check = command, quota, check
        self._io, self._calls_solve = job.problem.judging.io, job.source.wants_function
        self._could_call_solve = (
            not self._calls_solve
            and _can_be_called(job.source, job.problem)
            and any(_DEFINES_SOLVE.search(file.data) for file in job.source.files)
        )

    def run(self, cases: Sequence[Case]) -> Run:
        """One process on these cases. Only inputs enter its box."""
        stdin = chain.from_iterable(case.input.chunks() for case in cases)
        if self._calls_solve:
            files = {"data.json": [_NO_CASES]}
            return self._command.run(stdin, ["data.json", self._io], wrapper=_ASIDE, files=files)
        if self._io == "file":
            return self._command.run(
                stdin, ["data.txt"], files={"data.txt": cases[0].input.chunks()}
            )
        return self._command.run(stdin)

    def judge(self, case: Case) -> CaseResult:
        """Run this case alone."""
        return self._judge_run(case, self.run([case]))

    def _judge_run(self, case: Case, run: Run) -> CaseResult:
        if run.succeeded:
            return self.judge_output(case, run.stdout, run.stderr, run.usage)
        message = Message.of("program-ended", how=describe_ending(run, self._quota))
        ending = CheckResult(_VERDICTS[run.exceeded], message=message)
        return self._result(case, ending, run.stdout, run.stderr, run.usage)

    def judge_output(self, case: Case, output: bytes, stderr: bytes, usage: Usage) -> CaseResult:
        try:
            ruling = self._check(case, output)
        except JudgeError as error:  # The checker's sandbox failed.
            ruling = CheckResult(Verdict.JE, message=Message.verbatim(str(error)))
        return self._result(case, ruling, output, stderr, usage)

    def _result(
        self, case: Case, ruling: CheckResult, output: bytes, stderr: bytes, usage: Usage
    ) -> CaseResult:
        verdict, message = ruling.verdict, ruling.message
        if verdict == Verdict.AC:
            return CaseResult(case.name, verdict, usage, score=ruling.score)
        if self._could_call_solve and verdict in (Verdict.WA, Verdict.RTE) and not output.strip():
            message = message.then(Message.of("defines-solve"))
        failure = gather(case, message, self._command.tidy(output), self._command.tidy(stderr))
        return CaseResult(case.name, verdict, usage, failure)


class InteractiveCaseRunner(CaseRunner):
    def __init__(
        self, job: Job, command: Command, quota: Quota, interactor: OutputValidator
    ) -> None:
        super().__init__(job, command, quota, lambda *_: ACCEPTED)  # The interactor is the checker.
        self._interactor = interactor

    def _interact(self, case: Case) -> Interaction:
        # Each waits for the other, so a box that is still starting would cost its partner's time.
        self._command.wait_until_ready()
        self._interactor.command.wait_until_ready()
        return interact(self._command.run, partial(self._interactor.run, case))

    def run(self, cases: Sequence[Case]) -> Run:
        return self._interact(cases[0]).program

    def judge(self, case: Case) -> CaseResult:
        both = self._interact(case)
        run, ruling = both.program, self._interactor.ruling(both.interactor)
        # Whatever goes wrong second follows from what went wrong first.
        if run.succeeded or (ruling.verdict != Verdict.AC and both.interactor_was_first):
            return self._result(case, ruling, b"", run.stderr, run.usage)
        return self._judge_run(case, run)
