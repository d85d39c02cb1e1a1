"""New cases: an input, with the first reference's output as its answer."""

import contextlib
from collections.abc import Callable, Iterator
from dataclasses import replace

from judge.core.blob import Blob
from judge.core.errors import JudgeError, ProblemFault, mistake
from judge.core.problem import Batch, Case, Problem
from judge.core.program import Source
from judge.core.results import CaseResult, Verdict
from judge.core.text.units import MIB
from judge.grading.job import Job
from judge.grading.runners.case_runner import CaseRunner, open_runner
from judge.programs.build import BuildFailed
from judge.programs.builder import Builder
from judge.programs.toolchain import NotInstalled

# Boxes are sized for a problem's largest case, and a generated one may be as large as this.
_ROOM = Case("", Blob(size=100 * MIB), Blob(size=100 * MIB))


def batches_of(problem: Problem, size: int | None, count: int | None) -> list[Batch]:
    """What to ask of the generator, given the command's options."""
    if not (problem.generator and problem.references):
        cause = "making cases needs a `generator` and at least one of `references`"
        raise mistake(
            f"problems/{problem.slug}/problem.yaml", cause, "add them; `judge new` has examples"
        )
    planned = problem.batches or (Batch(min(problem.growth.sizes, default=Batch.size)),)
    batches = planned if size is None else [b for b in planned if b.size == size] or [Batch(size)]
    # A case outside every group would be worth nothing.
    last = problem.groups[-1].name if problem.groups else None
    return [Batch(batch.size, count or batch.count, batch.group or last) for batch in batches]


@contextlib.contextmanager
def open_program(builder: Builder, problem: Problem, source: Source) -> Iterator[CaseRunner]:
    """A runner for cases that the problem does not list. Raises NotInstalled or BuildFailed."""
    job = Job(replace(problem, cases=(_ROOM,)), source)
    with builder.build(source) as program, open_runner(job, program, builder) as runner:
        yield runner


@contextlib.contextmanager
def open_reference(builder: Builder, problem: Problem, source: Source) -> Iterator[CaseRunner]:
    with contextlib.ExitStack() as stack:
        try:
            runner = stack.enter_context(open_program(builder, problem, source))
        except (NotInstalled, BuildFailed) as error:
            raise ProblemFault(f"the reference {source.name} cannot be built: {error}") from None
        yield runner


def judged(runner: CaseRunner, case: Case) -> CaseResult:
    """Raises JudgeError rather than return JE."""
    result = runner.judge(case)
    if result.verdict == Verdict.JE and result.failure:
        raise JudgeError(str(result.failure.message))
    return result


@contextlib.contextmanager
def open_answerer(builder: Builder, problem: Problem) -> Iterator[Callable[[str, str], Case]]:
    """From a name and an input to a case. Raises ProblemFault if the first reference fails."""
    with open_reference(builder, problem, problem.references[0]) as runner:

        def answer(name: str, text: str) -> Case:
            case = Case(name, Blob.of_text(text, final_newline=True), Blob.of_text(""))
            run = runner.run([case])
            output = run.stdout.decode(errors="replace").replace("\r\n", "\n").removesuffix("\n")
            if not run.succeeded or (problem.judging.io == "lines" and "\n" in output):
                failure = runner.judge(case).failure
                said = f"{failure.message}\n{failure.input}\n{failure.stderr}" if failure else ""
                raise ProblemFault(f"{problem.references[0].name} fails on {name}. {said}".strip())
            return replace(case, expected=Blob.of_text(output))

        yield answer
