"""The presentation round: the public results site, served to the room."""

import threading

from judge.contest.contest import Contest
from judge.event.folder import references_of
from judge.event.record import Record
from judge.event.results import assemble_site
from judge.event.service import EventService
from judge.grading.figures import draw_figures
from judge.report.output import write_site
from judge.report.pages import site_files
from judge.report.redaction import make_public


def _ranking(contest: Contest) -> list[object]:
    board = contest.scoreboard(public=False)
    return [(row.contestant.name, row.merit, row.solved) for row in board.rows]


class Presentation:
    """The site in .judge/presentation, and whether it still says what the board says."""

    def __init__(self, service: EventService) -> None:
        self._service, self._lock = service, threading.Lock()
        self.folder = service.event.state_folder / "presentation"
        self._ranking: list[object] | None = None

    def write(self, contest: Contest) -> None:
        service = self._service
        event, grader = service.event, service.grader
        problems = {slug: service.version(slug).problem for slug in contest.open_problems}
        with self._lock:
            programs = [each for problem in problems.values() for each in references_of(problem)]
            site = assemble_site(
                Record(event, contest, problems, service.store),
                [(program, grader.grade(program.job)) for program in programs],
                {grader.executor.sandbox_name},
            )
            site = site.with_problems(
                report.with_figures(draw_figures(grader, report.problem, service.warn))
                for report in site.problems
            )
            write_site(self.folder, site_files(make_public(site, event.publishing, event.root)))
            self._ranking = _ranking(contest)

    def refresh(self) -> None:
        """Write it again if the standings have changed, unless that would show a frozen verdict."""
        contest = self._service.contest
        if not contest.is_frozen and _ranking(contest) != self._ranking:
            self.write(contest)
