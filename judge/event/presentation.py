"""The presentation round: the public results site, made from the verdicts as they stand."""

from pathlib import Path

from judge.event.jobs import best_entries, job_for
from judge.event.service import EventService
from judge.grading.figures import draw_figures
from judge.grading.job import Job
from judge.report.model import ProblemReport, Site, SubmissionReport, author_of
from judge.report.output import write_site
from judge.report.pages import site_files
from judge.report.redaction import make_public


def site_folder(room: EventService) -> Path:
    return room.event.state_folder / "presentation"


def write_presentation(room: EventService) -> None:
    contest, event, sheets = room.contest, room.event, []
    for slug in contest.problems:
        problem = room.shelf.editions[slug].problem
        entries = [
            SubmissionReport.of(
                author_of(source), source, room.grader.grade(Job(problem, source, "reference"))
            )
            for source in problem.references
        ]
        graded = (
            (submission, job_for(room.store, submission, problem, event.languages), grade)
            for submission in contest.counted
            if submission.problem == slug and (grade := room.store.grade(submission))
        )
        entries += best_entries(contest, graded)
        sheets.append(
            ProblemReport(problem, entries, draw_figures(room.grader, problem, room.warn))
        )
    rules = event.rules
    site = Site(
        event.title,
        room.grader.executor.sandbox_name,
        sheets,
        contest.attempts(public=False),
        rules,
    )
    write_site(site_folder(room), site_files(make_public(site, event.publishing, event.root)))
