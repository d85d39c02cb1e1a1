"""The presentation round: the public results site, served to the room."""

import threading
import time

from judge.contest.contest import Contest
from judge.core.text.messages import Message
from judge.event.console.actions import Action
from judge.event.errors import Conflict
from judge.event.folder import references_of
from judge.event.record import Record
from judge.event.results import assemble_site
from judge.event.service import EventService
from judge.grading.figures import draw_figures
from judge.report.output import write_site
from judge.report.pages import site_files
from judge.report.redaction import make_public


def _shown(contest: Contest) -> object:
    """All of a contest that the site depends on."""
    board, state = contest.scoreboard(public=False), contest.state
    rows = [(row.contestant.name, row.merit, row.cells) for row in board.rows]
    return rows, state.notes, state.settings.versions, contest.open_problems


class Presentation:
    """The site in .judge/presentation, and whether it still says what the board says."""

    def __init__(self, service: EventService) -> None:
        self._service, self._lock = service, threading.Lock()
        self.folder = service.event.state_folder / "presentation"
        self._shown: object = None
        self._checked_at = 0.0

    @property
    def is_written(self) -> bool:
        """By this server. An earlier one's files may show what has since been made private."""
        return self._shown is not None

    def write(self, contest: Contest) -> None:
        service = self._service
        event, grader, renderer = service.event, service.grader, service.renderer
        problems = {slug: service.version(slug, contest).problem for slug in contest.open_problems}
        with self._lock:
            programs = [each for problem in problems.values() for each in references_of(problem)]
            site = assemble_site(
                Record(event, contest, problems, service.store),
                [(program, grader.grade(program.job)) for program in programs],
                {grader.executor.sandbox_name},
                renderer.warn_once,
            )
            site = site.with_problems(
                report.with_figures(draw_figures(grader, report.problem, service.warn))
                for report in site.problems
            )
            public = make_public(site, event.publishing, event.root, renderer.warn_once)
            write_site(self.folder, site_files(public, renderer))
            self._shown = _shown(contest)

    def refresh(self, asked_at: float) -> None:
        """Write it again if it is out of date, unless that would show a frozen verdict.

        It need be no newer than `asked_at`, by time.monotonic. Otherwise someone who kept changing
        a note would have it written once for each visitor who waits.
        """
        if asked_at < self._checked_at:
            return
        now, contest = time.monotonic(), self._service.contest
        if contest.is_presenting and not contest.is_frozen and _shown(contest) != self._shown:
            self.write(contest)
        self._checked_at = now

    def start(self) -> Action:
        contest, store = self._service.contest, self._service.store
        if contest.phase == "before" or contest.is_frozen:
            raise Conflict("cannot-present")
        self.write(contest)
        return Action(
            Message.of("presenting"),
            lambda _: store.configure(presenting=True, presented=contest.open_problems),
        )

    def stop(self) -> Action:
        store = self._service.store
        return Action(Message.of("presented"), lambda _: store.configure(presenting=False))
