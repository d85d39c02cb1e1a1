"""Grading a whole event and measuring it, to make the site that `grade` and `publish` write."""

from dataclasses import replace

from judge.cli.output.progress import progress_bar
from judge.cli.output.terminal import indented, say, show_grade, warn
from judge.cli.running import run_jobs
from judge.core.problem import Problem
from judge.core.results import Grade, Verdict
from judge.event.results import attempts_of, entries_of, gather
from judge.grading.batch import stoppable_pool
from judge.grading.benchmark.benchmark import Benchmark
from judge.grading.executor import core_count
from judge.grading.figures import draw_figures
from judge.grading.grader import Grader
from judge.report.model import ProblemReport, Site
from judge.spec.event import Event

_PROBLEMS_AT_ONCE = 3


def compile_site(
    event: Event, problems: list[Problem], grader: Grader, workers: int | None, quick: bool
) -> Site:
    work, contest = gather(event, problems)
    sent_to = {sent.problem for sent in contest.records.standing} if contest else set[str]()
    for slug in sorted(sent_to - {problem.slug for problem in problems}):
        _warning(f"live submissions to {slug} are left out, as there is no such problem now")
    for stray in event.strays():
        warn(str(stray))
    say(
        f"Grading {len(work)} programs on {len(problems)} problems. "
        f"Sandbox: {grader.executor.sandbox_name}."
    )
    grades = run_jobs(grader, [item.job for item in work], workers, show_grade)
    for trouble in filter(None, map(_trouble, grades)):
        warn(trouble)
    graded = list(zip(work, grades, strict=True))
    if not quick:
        say("Measuring time and growth; --quick skips this.")

    def make_sheet(problem: Problem) -> ProblemReport:
        entries = entries_of(
            event, contest, [pair for pair in graded if pair[0].job.problem is problem]
        )
        figures = pool.submit(draw_figures, grader, problem, _warning)
        own = [(entry.source, entry.grade) for entry in entries]
        measured = Benchmark(grader, problem, own, 0 if quick else event.measuring_s).measure(
            pool, _warning
        )
        entries = [
            replace(e, measurements=found) for e, found in zip(entries, measured, strict=True)
        ]
        return ProblemReport(problem, entries, figures.result())

    # Programs run in `pool`. Working on a few problems at once keeps it full.
    with (
        stoppable_pool(grader.stop, workers or core_count()) as pool,
        stoppable_pool(grader.stop, _PROBLEMS_AT_ONCE) as planners,
    ):
        futures = [planners.submit(make_sheet, problem) for problem in problems]
        with progress_bar("Problems", len(futures), lambda: sum(f.done() for f in futures)):
            sheets = [future.result() for future in futures]
    return Site(
        event.title,
        grader.executor.sandbox_name,
        sheets,
        attempts_of(event, contest, graded),
        event.rules,
    )


def _warning(text: str) -> None:
    warn(f"warning: {text}")


def _trouble(grade: Grade) -> str | None:
    """What the organiser, rather than a contestant, has to put right."""
    name = f"{grade.problem}/{grade.submission}"
    if grade.has_judge_error:
        failure = next(case for case in grade.cases if case.verdict == Verdict.JE).failure
        message = failure.message if failure else grade.message
        return f"{name} met a judge error:\n{indented(str(message))}"
    if grade.verdict == Verdict.SKIP:
        return f"{name} was skipped. {grade.message}"
    if grade.role == "reference" and grade.verdict != Verdict.AC:
        return f"warning: the reference {name} gets {grade.verdict}; check it and the answers"
    return None
