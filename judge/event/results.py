"""All that an event has to grade, from its folder and its database, and what it adds up to."""

import contextlib
from dataclasses import dataclass, replace

from judge.contest.contest import Contest
from judge.contest.model import Submission
from judge.contest.scoreboard import Attempt
from judge.contest.scoring import score
from judge.core.problem import Problem
from judge.core.results import Grade
from judge.event.jobs import best_entries, job_for
from judge.grading.job import Job
from judge.report.model import SubmissionReport, author_of
from judge.spec.event import Event
from judge.store.events import EventStore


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
    with contextlib.closing(EventStore(event.database)) as store:
        for sent in store.records.standing:
            if problem_sent := by_slug.get(sent.problem):
                work.append(Work(job_for(store, sent, problem_sent, event.languages), sent))
        return work, Contest(event.rules, store.records, set(by_slug) - event.rules.warmup)


def entries_of(
    event: Event, contest: Contest | None, graded: list[tuple[Work, Grade]]
) -> list[SubmissionReport]:
    entries = []
    for work, grade in graded:
        if work.live is None:
            source, author = work.job.source, author_of(work.job.source)
            note = event.note(grade.problem, author, source) if grade.role == "contestant" else ""
            entries.append(SubmissionReport.of(author, source, grade, note))
    taken = {entry.name for entry in entries if not entry.is_reference}
    live = [(work.live, work.job, grade) for work, grade in graded if work.live]
    for entry in best_entries(contest, live) if contest else ():
        if entry.name in taken:
            entry = replace(entry, grade=replace(entry.grade, submission=f"{entry.name} (live)"))
        entries.append(entry)
    return entries


def attempts_of(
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
