"""`Grader.grade`: the one way from a job to a grade."""

from pathlib import PurePosixPath

from judge.core.errors import JudgeError
from judge.core.results import Grade, Verdict
from judge.core.text.messages import Message
from judge.grading.executor import Executor
from judge.grading.grades import grade_of, unrun
from judge.grading.job import Emit, Job, Progress
from judge.grading.runners.case_runner import function_refusal
from judge.grading.runners.reported import check_reported
from judge.programs.builder import Builder
from judge.programs.toolchain import NotInstalled
from judge.store.cache import Cache


class Grader:
    """Grades jobs, having `executor` run their programs. Several threads may share one.

    `builder` and `cache` are this machine's, for what never goes to a worker: checking reported
    outputs, figures and timing.
    """

    def __init__(self, builder: Builder, cache: Cache, executor: Executor) -> None:
        self.builder, self.cache, self.executor = builder, cache, executor

    def stop(self) -> None:
        """End all grading, in every thread."""
        self.executor.stop()

    def grade(self, job: Job, emit: Emit = lambda _: None) -> Grade:
        """Raises only Stopped: every other trouble becomes a verdict."""
        sandbox = self.builder.sandbox
        sandbox.raise_if_stopped()
        try:
            grade = self._grade(job, emit)
        except NotInstalled as error:
            grade = unrun(job, Verdict.SKIP, error.message)
        except (JudgeError, OSError) as error:
            grade = unrun(job, Verdict.JE, Message.verbatim(str(error)))
        sandbox.raise_if_stopped()
        emit(Progress(job, len(grade.cases)))
        return grade

    def _grade(self, job: Job, emit: Emit) -> Grade:
        source = job.source
        if job.outputs is not None:
            return grade_of(job, check_reported(job.problem, job.outputs, self.builder))
        if source.fault:
            raise JudgeError(source.fault)
        if refusal := source.refusal or function_refusal(source, job.problem):
            return unrun(job, Verdict.CE, Message.verbatim(refusal))
        if source.entry and not source.language:
            suffix = PurePosixPath(source.entry).suffix
            cause = (
                Message.of("unknown-suffix", suffix=suffix) if suffix else Message.of("no-suffix")
            )
            return unrun(job, Verdict.SKIP, cause)
        return self.executor.run(job, emit)
