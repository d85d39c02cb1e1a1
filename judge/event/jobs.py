"""A stored submission as a program to run or to show."""

from collections.abc import Sequence
from pathlib import PurePosixPath

from judge.contest.model import Submission
from judge.core.problem import Problem
from judge.core.program import Language
from judge.grading.job import Job
from judge.spec.language_names import as_reported
from judge.spec.source import make_source, preferring
from judge.store.events import EventStore


def job_for(
    store: EventStore, submission: Submission, problem: Problem, languages: Sequence[Language]
) -> Job:
    """A rejudge is there to run the program again, so it does without the cache."""
    upload = store.upload(submission.id)
    name = store.state.contestants[submission.contestant].name
    if not upload.is_folder:
        name += PurePosixPath(upload.files[0].path).suffix
    source = make_source(
        name, upload.files, upload.is_folder, preferring(submission.language, languages)
    )
    if submission.self_reported:
        source = as_reported(source, submission.language, languages)
    return Job(problem, source, outputs=upload.outputs, refresh=submission.round > 1)
