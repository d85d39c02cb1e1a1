"""Grading a whole event and measuring it, to make the site that `grade` and `publish` write."""

import contextlib
from dataclasses import dataclass, replace

from judge.cli.progress import progress_bar
from judge.cli.running import run_jobs
from judge.cli.terminal import indented, say, show_grade, warn
from judge.contest.live import Contest
from judge.contest.points import score
from judge.contest.standings import Attempt
from judge.core.problem import Problem
from judge.core.records import Submission
from judge.core.results import Grade, Verdict
from judge.grading.batch import core_count, stoppable_pool
from judge.grading.figures import draw_figures
from judge.grading.grader import Grader
from judge.grading.job import Job
from judge.grading.study import Study
from judge.report.model import Entry, Sheet, Site, author_of
from judge.server.history import best_entries, job_for
from judge.spec.event import Event
from judge.store.ledger import Ledger


@dataclass(frozen=True)
class Work:
    job: Job
    live: Submission | None = None


def gather(event: Event, problems: list[Problem]) -> tuple[list[Work], Contest | None]:
    """References, the files in submissions/, and what was sent to `judge serve`."""
    work: list[Work] = []
    for problem in problems:
        work += [Work(Job(problem, source, "reference")) for source in problem.references]
        work += [Work(Job(problem, source)) for source in event.submissions(problem.slug)]
    if not event.database.exists():
        return work, None
    by_slug = {problem.slug: problem for problem in problems}
    with contextlib.closing(Ledger(event.database)) as ledger:
        for sent in ledger.records.standing:
            if problem_sent := by_slug.get(sent.problem):
                work.append(Work(job_for(ledger, sent, problem_sent, event.languages), sent))
        return work, Contest(event.rules, ledger.records, set(by_slug) - event.rules.warmup)


def _entries(
    event: Event, contest: Contest | None, graded: list[tuple[Work, Grade]]
) -> list[Entry]:
    entries = []
    for work, grade in graded:
        if work.live is None:
            source, author = work.job.source, author_of(work.job.source)
            note = event.note(grade.problem, author, source) if grade.role == "contestant" else ""
            entries.append(Entry.of(author, source, grade, note))
    taken = {entry.name for entry in entries if not entry.is_reference}
    live = [(work.live, work.job, grade) for work, grade in graded if work.live]
    for entry in best_entries(contest, live) if contest else ():
        if entry.name in taken:
            entry = replace(entry, grade=replace(entry.grade, submission=f"{entry.name} (live)"))
        entries.append(entry)
    return entries


def _attempts(
    event: Event, contest: Contest | None, graded: list[tuple[Work, Grade]]
) -> list[Attempt]:
    """A file in submissions/ counts as sent at the start."""
    attempts = []
    for work, grade in graded:
        if grade.role == "contestant" and grade.problem not in event.rules.warmup:
            points = score(work.job.problem, grade)
            attempt = Attempt(
                author_of(work.job.source), grade.problem, grade.verdict, score=points
            )
            if contest and (sent := work.live):
                attempt = replace(contest.attempt(sent), verdict=grade.verdict, score=points)
            attempts.append(attempt)
    return attempts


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
        f"Grading {len(work)} programs on {len(problems)} problems. Sandbox: {grader.sandbox_name}."
    )
    grades = run_jobs(grader, [item.job for item in work], workers, show_grade)
    for trouble in filter(None, map(_trouble, grades)):
        warn(trouble)
    graded = list(zip(work, grades, strict=True))
    if not quick:
        say("Measuring time and growth; --quick skips this.")
    sheets: list[Sheet] = []
    with (
        stoppable_pool(grader.stop, workers or core_count()) as pool,
        progress_bar("Problems", len(problems), lambda: len(sheets)),
    ):
        for problem in problems:
            entries = _entries(
                event, contest, [pair for pair in graded if pair[0].job.problem is problem]
            )
            figures = pool.submit(draw_figures, grader, problem, _warning)
            own = [(entry.source, entry.grade) for entry in entries]
            measured = Study(grader, problem, own, 0 if quick else event.measuring_s).measure(
                pool, _warning
            )
            entries = [
                replace(entry, measures=found)
                for entry, found in zip(entries, measured, strict=True)
            ]
            sheets.append(Sheet(problem, entries, figures.result()))
    return Site(
        event.title, grader.sandbox_name, sheets, _attempts(event, contest, graded), event.rules
    )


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
