"""`Grader.grade`: the one way from a job to a grade."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath

from judge.core.errors import JudgeError
from judge.core.program import Language
from judge.core.results import CaseResult, Grade, Usage, Verdict
from judge.core.text.excerpt import printable
from judge.core.workers import WorkerStatus
from judge.grading.cache import ResultCache
from judge.grading.job import Emit, Job, Progress
from judge.grading.runners.case_runner import function_refusal, open_runner
from judge.grading.runners.reported import check_reported
from judge.grading.runners.scheduler import MAX_SETBACKS, CaseScheduler, Outcome
from judge.programs.build import BuildFailed
from judge.programs.builder import Builder
from judge.programs.toolchain import NotInstalled
from judge.store.cache import Cache


class Grader:
    """Several threads may share one."""

    def __init__(self, builder: Builder, cache: Cache) -> None:
        self.builder, self.cache = builder, cache

    @property
    def sandbox_name(self) -> str:
        """`none` if any program may have run without one."""
        return self.builder.sandbox.name

    def stop(self) -> None:
        """End all grading, in every thread."""
        self.builder.sandbox.stop()

    def workers(self) -> list[WorkerStatus] | None:
        """The other machines that do the running, or None if this one does."""
        return None

    def capacity(self, cores: int) -> int:
        """How many jobs to give it at once."""
        return cores

    def languages(self, known: Iterable[Language]) -> set[str]:
        """The ids of those that are installed."""
        return {language.id for language in known if self.builder.has(language)}

    def grade(self, job: Job, emit: Emit = lambda _: None) -> Grade:
        """Raises only Stopped: every other trouble becomes a verdict."""
        sandbox = self.builder.sandbox
        sandbox.raise_if_stopped()
        try:
            grade = self._grade(job, emit)
        except NotInstalled as error:
            grade = _uniform(job, Verdict.SKIP, str(error))
        except (JudgeError, OSError) as error:
            grade = _uniform(job, Verdict.JE, str(error))
        sandbox.raise_if_stopped()
        emit(Progress(job, len(grade.cases)))
        return grade

    def _grade(self, job: Job, emit: Emit) -> Grade:
        source = job.source
        if job.outputs is not None:
            return _grade(job, check_reported(job.problem, job.outputs, self.builder))
        if source.fault:
            raise JudgeError(source.fault)
        if refusal := source.refusal or function_refusal(source, job.problem):
            return _uniform(job, Verdict.CE, refusal)
        if source.entry and not source.language:
            suffix = PurePosixPath(source.entry).suffix
            cause = (
                f"No language has the suffix `{suffix}`." if suffix else "The file has no suffix."
            )
            remedy = "Rename the file, or add its language to event.yaml."
            return _uniform(job, Verdict.SKIP, f"{cause} {remedy}")
        return self._run(job, emit)

    def _run(self, job: Job, emit: Emit) -> Grade:
        """The part that needs the language's toolchain, and so may happen elsewhere."""
        self.builder.toolchains(job.source)
        results = ResultCache(self.cache, job, self.builder)
        if (message := results.build_failure()) is not None:
            return replace(_uniform(job, Verdict.CE, message), cached=True)
        try:
            return self._run_cases(job, emit, results)
        except BuildFailed as error:
            self._vouch_for_languages(job)
            if error.repeatable:
                results.keep_build_failure(str(error))
            return _uniform(job, Verdict.CE, str(error))

    def _run_cases(self, job: Job, emit: Emit, results: ResultCache) -> Grade:
        cases = job.problem.cases
        shares_process = job.problem.judging.io == "lines" and len(cases) > 1
        known = {} if shares_process else results.separately()
        if len(known) == len(cases):
            return _grade(job, Outcome.of_separate_runs(list(known.values())), cached=True)
        if shares_process and (outcome := results.together()):
            return _grade(job, outcome, cached=True)
        with self.builder.build(job.source) as program:
            runner = partial(open_runner, job, program, self.builder)
            scheduler = CaseScheduler(runner, job.runners, lambda done: emit(Progress(job, done)))
            outcome = (
                scheduler.together(cases) if shares_process else scheduler.separately(cases, known)
            )
        if all(case.verdict == Verdict.RTE for case in outcome.cases):
            self._vouch_for_languages(job)
        (results.keep_together if shares_process else results.keep_separately)(outcome)
        return _grade(job, outcome)

    def _vouch_for_languages(self, job: Job) -> None:
        """Before blaming a program that never got going, see that its toolchain works here."""
        for language in job.source.languages:
            if failure := self.builder.self_test(language):
                raise JudgeError(
                    f"{language.name} fails its own self-test in the sandbox: {failure}"
                )


def _grade(job: Job, outcome: Outcome, message: str = "", cached: bool = False) -> Grade:
    source = job.source
    if not message and job.outputs is None and outcome.cases[-1].verdict == Verdict.SKIP:
        message = f"The last cases were skipped after {MAX_SETBACKS} timeouts or judge errors."
    language = source.language.id if source.language else None
    return Grade(
        job.problem.slug,
        source.name,
        job.role,
        language,
        outcome.cases,
        outcome.usage,
        message,
        cached,
        self_reported=job.outputs is not None,
    )


def _uniform(job: Job, verdict: Verdict, message: str) -> Grade:
    """A grade for a program that did not run."""
    cases = tuple(CaseResult(case.name, verdict) for case in job.problem.cases)
    return _grade(job, Outcome(cases, Usage()), printable(message))
