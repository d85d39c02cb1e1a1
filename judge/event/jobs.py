"""Stored submissions as jobs to grade, and as entries of the results site."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from judge.contest.contest import Contest
from judge.contest.model import Submission
from judge.core.problem import Problem
from judge.core.program import Language
from judge.core.results import Grade, Verdict
from judge.grading.job import Job
from judge.report.model import SubmissionReport
from judge.spec.source import make_source
from judge.store.events import EventStore


def job_for(
    store: EventStore, submission: Submission, problem: Problem, languages: Sequence[Language]
) -> Job:
    upload = store.upload(submission.id)
    name = store.records.contestants[submission.contestant].name
    if not upload.is_folder:
        name += PurePosixPath(upload.files[0].path).suffix
    source = make_source(name, upload.files, upload.is_folder, languages)
    return Job(problem, source, outputs=upload.outputs)


def best_entries(
    contest: Contest, graded: Iterable[tuple[Submission, Job, Grade]]
) -> list[SubmissionReport]:
    """One entry for each contestant, from the submissions to one problem, oldest first.

    It is their last right one, preferring judged and on time; failing that, their best.
    """
    entries: dict[int, list[SubmissionReport]] = {}
    for submission, job, grade in graded:
        entry = SubmissionReport.of(
            contest.records.contestants[submission.contestant].name,
            job.source,
            replace(grade, submission=job.source.name, late=contest.is_late(submission)),
            contest.records.notes.get((submission.contestant, submission.problem), ""),
        )
        entries.setdefault(submission.contestant, []).append(entry)

    def merit(entry: SubmissionReport) -> tuple[int, ...]:
        grade = entry.grade
        return grade.verdict == Verdict.AC, not grade.late, not grade.self_reported, grade.passed

    return [max(reversed(own), key=merit) for own in entries.values()]
