"""The board's text. Everyone sees the same, so each part is rendered once for each change."""

from typing import Any
from weakref import WeakKeyDictionary

from judge.contest.contest import Contest
from judge.contest.rows import Row
from judge.contest.scoreboard import Scoreboard, Standing
from judge.event.service import EventService
from judge.report.templating import environment
from judge.server.bar import ClockView
from judge.server.board.views import FreezeView, Reveal, Spot, latest_notices, solve_times
from judge.server.views import ProblemLink

ROWS_A_PAGE = 50


def page_count(board: Scoreboard) -> int:
    return max(1, -(-len(board.rows) // ROWS_A_PAGE))


def page_of(place: int) -> int:
    return 1 + place // ROWS_A_PAGE


class BoardCache:
    """A page or a row that a change has left alone keeps its text."""

    def __init__(self) -> None:
        self._contest: Contest | None = None
        self._reveal: Reveal | None = None
        self._news: dict[str, tuple[str, ...]] = {}
        self._pages: dict[tuple[str, int], tuple[str, ...]] = {}
        self._tables: dict[tuple[str, int], tuple[object, tuple[str, ...]]] = {}
        self._rows: WeakKeyDictionary[Row, dict[object, str]] = WeakKeyDictionary()
        self._solves: WeakKeyDictionary[Row, dict[str, float]] = WeakKeyDictionary()

    def parts(self, service: EventService, locale: str, asked: int | None) -> tuple[str, ...]:
        """The elements of one page. With none `asked`, it is the one that the reveal is on."""
        if (contest := service.contest) is not self._contest:
            self._contest, self._reveal = contest, Reveal.of(contest)
            self._news, self._pages = {}, {}
        latest = self._reveal and self._reveal.latest
        wanted = asked or page_of(latest.place if latest else 0)
        key = (locale, min(wanted, page_count(contest.scoreboard(public=True))))
        if key not in self._pages:
            macros = environment(locale, "judge.server").get_template("board_live.html").module
            if locale not in self._news:
                self._news[locale] = self._render_news(macros, contest)
            self._pages[key] = self._news[locale] + self._render(macros, service, contest, *key)
        return self._pages[key]

    def _solves_of(self, contest: Contest, row: Row) -> dict[str, float]:
        if contest.has_frozen:  # From then on, the reveal tells the news.
            return {}
        if (found := self._solves.get(row)) is None:
            found = self._solves[row] = solve_times(row)
        return found

    def _render_news(self, macros: Any, contest: Contest) -> tuple[str, ...]:
        board = contest.scoreboard(public=True)
        solves = (
            (at, row.contestant.id, slug)
            for row in board.rows
            if row.solved
            for slug, at in self._solves_of(contest, row).items()
        )
        at, who, slug = max(solves, default=(0.0, 0, ""))
        return (
            macros.headline(FreezeView.of(contest), self._reveal, Spot.of(board, who, slug), at),
            macros.clock(ClockView.of(contest), contest.is_presenting),
            macros.notices(latest_notices(contest)),
        )

    def _render(
        self, macros: Any, service: EventService, contest: Contest, locale: str, page: int
    ) -> tuple[str, ...]:
        board, reveal = contest.scoreboard(public=True), self._reveal
        scoring = board.terms.scoring
        problems = [ProblemLink.of(service, contest, slug) for slug in board.terms.ranked_problems]
        spots = {"latest": reveal.latest, "next": reveal.next} if reveal else {}
        own = slice((page - 1) * ROWS_A_PAGE, page * ROWS_A_PAGE)
        firsts = [board.first_solvers(problem.slug) for problem in problems]
        common = (scoring, problems, spots, firsts, len(board.rows), contest.has_frozen)
        basis = (common, board.rows[own], board.ranks[own])
        if (kept := self._tables.get((locale, page))) and kept[0] == basis:
            return kept[1]

        def line(row: Row, standing: Standing) -> tuple[int, int, list[str], str]:
            who, texts = row.contestant.id, self._rows.setdefault(row, {})
            marks = {spot.slug: k for k, spot in spots.items() if spot and spot.contestant == who}
            key = (locale, standing.firsts, contest.has_frozen, *marks.items())
            if key not in texts:
                solves = self._solves_of(contest, row)
                texts[key] = macros.cells(scoring, problems, standing, marks, solves)
            return who, standing.rank, [*marks.values()], texts[key]

        rows = board.standings(own.start, own.stop)
        lines = list(map(line, board.rows[own], rows))
        parts = (
            macros.table(scoring, problems, lines, page, ROWS_A_PAGE, len(board.rows)),
            macros.legend(
                problems,
                scoring == "icpc" and any(row.firsts for row in rows),
                any(cell.solved_late for row in rows for cell in row.cells.values()),
                any(cell.self_reported for row in rows for cell in row.cells.values()),
            ),
            macros.pages(page, page_count(board)),
        )
        self._tables[locale, page] = basis, parts
        return parts
