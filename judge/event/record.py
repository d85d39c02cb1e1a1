"""An event's record, opened by a command that reads it and changes nothing."""

import contextlib
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from judge.contest.contest import Contest
from judge.contest.state import EventState
from judge.core.problem import Problem
from judge.core.program import Source
from judge.core.results import Verdict
from judge.event.differences import differences
from judge.event.jobs import job_for
from judge.event.problems import ProblemStore
from judge.spec.event import Event
from judge.store.database import has_database
from judge.store.events import EventStore


@dataclass(frozen=True)
class Record:
    """What an event's results are made from.

    Once it has a live submission, there is a `store`, and `contest` and `problems` are what was in
    force. Until then they are as the files have them.
    """

    event: Event
    contest: Contest
    problems: Mapping[str, Problem]
    store: EventStore | None


@contextlib.contextmanager
def _open_snapshot(event: Event) -> Iterator[EventStore | None]:
    if has_database(event.database):
        with contextlib.closing(EventStore.snapshot(event.database)) as store:
            yield store
    else:
        yield None


@contextlib.contextmanager
def open_record(
    event: Event, warn: Callable[[str], None], now: Callable[[], float] = time.time
) -> Iterator[Record]:
    with _open_snapshot(event) as store:
        state = store.state if store else EventState()
        if not state.submissions:
            files = {problem.slug: problem for problem in event.problems()}
            yield Record(event, Contest(event.rules, state, now(), list(files)), files, None)
            return
        contest, copies = Contest.in_force(event.rules, state, now()), ProblemStore(event)
        problems = {
            slug: copies.load(slug, state.settings.versions[slug]).problem
            for slug in contest.open_problems
        }
        for difference in differences(event, contest, problems):
            warn(f"warning: {difference}")
        yield Record(event, contest, problems, store)


def accepted_live_sources(event: Event, problem: Problem) -> list[Source]:
    """The live submissions whose stored verdict is AC from running here."""
    with _open_snapshot(event) as store:
        if store is None:
            return []
        contest = Contest.in_force(event.rules, store.state, time.time())
        return [
            job_for(store, each, problem, event.languages).source
            for each in contest.active(store.state.submissions)
            if each.problem == problem.slug
            and each.verdict == Verdict.AC
            and not each.self_reported
        ]
