"""Grading a whole event and measuring it, to make the site that `grade` and `publish` write."""

from judge.cli.progress import progress_bar
from judge.cli.running import run_jobs
from judge.cli.terminal import indented, say, show_grade, warn
from judge.core.problem import Problem
from judge.core.results import Grade, Verdict
from judge.grading.batch import core_count, stoppable_pool
from judge.grading.figures import draw_figures
from judge.grading.grader import Grader
from judge.grading.job import Job
from judge.grading.study import Study
from judge.report.model import Entry, Sheet, Site, author_of
from judge.spec.event import Event


def compile_site(
    event: Event, problems: list[Problem], grader: Grader, workers: int | None, quick: bool
) -> Site:
    jobs: list[Job] = []
    for problem in problems:
        jobs += [Job(problem, source, "reference") for source in problem.references]
        jobs += [Job(problem, source) for source in event.submissions(problem.slug)]
    for stray in event.strays():
        warn(str(stray))
    sandbox = grader.workshop.sandbox
    say(f"Grading {len(jobs)} programs on {len(problems)} problems. Sandbox: {sandbox.name}.")
    grades = run_jobs(grader, jobs, workers, show_grade)
    for trouble in filter(None, map(_trouble, grades)):
        warn(trouble)
    graded = list(zip(jobs, grades, strict=True))
    if not quick:
        say("Measuring time and growth; --quick skips this.")
    sheets: list[Sheet] = []
    with (
        stoppable_pool(sandbox, workers or core_count()) as pool,
        progress_bar("Problems", len(problems), lambda: len(sheets)),
    ):
        for problem in problems:
            own = [(job.source, grade) for job, grade in graded if job.problem is problem]
            figures = pool.submit(draw_figures, grader, problem, _warning)
            study = Study(grader, problem, own, 0 if quick else event.measuring_s)
            entries = [
                Entry(
                    author=author_of(source),
                    source=source,
                    grade=grade,
                    note=""
                    if grade.role == "reference"
                    else event.note(problem.slug, author_of(source), source),
                    measures=measures,
                    size_bytes=sum(len(file.data) for file in source.files),
                )
                for (source, grade), measures in zip(
                    own, study.measure(pool, _warning), strict=True
                )
            ]
            sheets.append(Sheet(problem, entries, figures.result()))
    return Site(event.title, sandbox.name, sheets)


def _warning(text: str) -> None:
    warn(f"warning: {text}")


def _trouble(grade: Grade) -> str | None:
    """What the organiser, rather than a contestant, has to put right."""
    name = f"{grade.problem}/{grade.submission}"
    if grade.has_judge_error:
        failure = next(case for case in grade.cases if case.verdict == Verdict.JE).failure
        return (
            f"{name} met a judge error:\n{indented(failure.message if failure else grade.message)}"
        )
    if grade.verdict == Verdict.SKIP:
        return f"{name} was skipped. {grade.message}"
    if grade.role == "reference" and grade.verdict != Verdict.AC:
        return f"warning: the reference {name} gets {grade.verdict}; check it and the answers"
    return None
