"""One served event: its records, problems and queue, and who may see which problem."""

import contextlib
import secrets
import threading
import time
from collections.abc import Callable

from judge.contest.clock import Phase
from judge.contest.contest import Contest
from judge.contest.model import Submission
from judge.contest.scoring import score
from judge.event.jobs import job_for
from judge.event.notifier import EVERYONE, ChangeNotifier
from judge.event.problems import ProblemStore, ProblemVersion
from judge.event.queue import Queue
from judge.grading.grader import Grader
from judge.sandbox.sandbox import Stopped
from judge.server.http.errors import RateLimiter
from judge.spec.event import Event
from judge.store.events import EventStore

# No 0, o, 1, l or i: people copy the code from a projector.
_CODE_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def new_token() -> str:
    return secrets.token_urlsafe(24)


class EventService:
    def __init__(
        self, event: Event, store: EventStore, grader: Grader, warn: Callable[[str], None]
    ) -> None:
        self.event, self.store, self.grader, self.warn = event, store, grader, warn
        if "organiser_token" not in store.records.settings:
            code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(8))
            store.set(organiser_token=new_token(), join_code=code, opened_at=time.time())
        self.organiser_token: str = store.records.settings["organiser_token"]
        self.join_code: str = event.rules.join_code or store.records.settings["join_code"]
        self.address = ""  # As other machines reach it; known once the server listens.
        self.shelf, self.notifier = ProblemStore(event, store, grader), ChangeNotifier()
        self.queue = Queue(self.waiting, self._judge, warn)
        self.wrong_codes, self.joins, self.posts = (
            RateLimiter(30),
            RateLimiter(600),
            RateLimiter(60),
        )
        self._contest = Contest(event.rules, store.records, ())
        self._figures = threading.Thread()

    @property
    def languages(self) -> set[str]:
        return self.grader.executor.languages(self.event.languages)

    @property
    def join_url(self) -> str:
        return f"{self.address}/join/{self.join_code}"

    @property
    def contest(self) -> Contest:
        """The same object until something changes, so its standings are worked out once."""
        contest, records = self._contest, self.store.records
        slugs = [slug for slug in self.shelf.editions if slug not in self.event.rules.warmup]
        if contest.records is not records or contest.problems != slugs:
            self._contest = contest = Contest(self.event.rules, records, slugs)
        return contest

    @property
    def phase(self) -> Phase:
        return self.contest.clock.phase(time.time())

    def open_editions(self) -> list[ProblemVersion]:
        """What a contestant may see now."""
        started, warmup = self.phase != "before", self.event.rules.warmup
        return [e for slug, e in self.shelf.editions.items() if started or slug in warmup]

    def waiting(self) -> list[Submission]:
        editions = self.shelf.editions
        return [s for s in self.store.records.standing if not s.verdict and s.problem in editions]

    def _judge(self, submission: Submission) -> None:
        problem = self.shelf.editions[submission.problem].problem
        self.notifier.notify(submission.contestant)
        grade = self.grader.grade(job_for(self.store, submission, problem, self.event.languages))
        self.store.record(submission, grade, score(problem, grade), time.time())
        self.notifier.notify(submission.contestant)

    def draw_figures(self) -> None:
        def draw(earlier: threading.Thread) -> None:
            if earlier.is_alive():
                earlier.join()
            with contextlib.suppress(Stopped):
                self.shelf.draw_figures(self.warn)

        self._figures = threading.Thread(target=draw, args=[self._figures])
        self._figures.start()

    def changed(self) -> None:
        """After anything that every page, and the queue, may care about."""
        self.queue.wake()
        self.notifier.notify(EVERYONE)

    def close(self) -> None:
        self.queue.stop(self.grader.stop)
        if self._figures.is_alive():
            self._figures.join()
