"""What the author of a submission, or the organiser, is shown of it."""

from dataclasses import replace

from judge.contest.model import Submission
from judge.core.results import Grade
from judge.report.redaction import withhold_results
from judge.server.http.context import RequestContext
from judge.server.http.errors import not_found


def own_submission(visit: RequestContext) -> Submission:
    """The one in the address, if it is the visitor's to see."""
    visit.member()
    room = visit.room
    submission = room.store.records.submissions.get(visit.request.path_params["number"])
    if submission and submission.problem in room.shelf.editions:
        is_open = any(e.problem.slug == submission.problem for e in room.open_editions())
        if visit.is_organiser or (is_open and submission.contestant == visit.contestant().id):
            return submission
    raise not_found()


def shown_grade(visit: RequestContext, submission: Submission) -> Grade | None:
    room = visit.room
    if not (grade := room.store.grade(submission)):
        return None
    grade = replace(grade, late=room.contest.is_late(submission))
    edition = room.shelf.editions[submission.problem]
    if [case.name for case in grade.cases] != [case.name for case in edition.problem.cases]:
        return None  # The problem has just changed, and its rejudge is on the way.
    return grade if visit.is_organiser else withhold_results(grade, edition.public.withheld)
