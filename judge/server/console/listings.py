"""The console's long lists, a page at a time: submissions, the true standings and the log."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from urllib.parse import urlencode

from judge.contest.contest import Contest
from judge.contest.model import LogEntry, Submission
from judge.core.results import Verdict
from judge.core.text.messages import Message
from judge.core.text.names import name_key
from judge.event.console.undo import can_undo
from judge.server.http.context import RequestContext
from judge.server.views import ProblemLink, StandingsView, SubmissionView, submission_views
from judge.spec.language_names import language_name

_ROWS = 50
_FILTERS = ("search", "problem", "state", "language")


@dataclass(frozen=True)
class Paging:
    """Page `number` of `count` rows. `filters` stay in the links to the others."""

    number: int
    count: int
    filters: Mapping[str, str]

    @staticmethod
    def of(context: RequestContext, count: int) -> "Paging":
        query = context.request.query_params
        asked = query.get("page", "")
        number = int(asked) if re.fullmatch("[0-9]{1,6}", asked) else 1
        filters = {name: query[name] for name in _FILTERS if query.get(name)}
        return Paging(max(1, min(number, -(-count // _ROWS))), count, filters)

    @property
    def last(self) -> int:
        return max(1, -(-self.count // _ROWS))

    @property
    def rows(self) -> slice:
        return slice((self.number - 1) * _ROWS, self.number * _ROWS)

    def query(self, number: int) -> str:
        return urlencode({**self.filters, "page": number})


@dataclass(frozen=True)
class SubmissionList:
    """`problems`, `verdicts` and `languages` are what there is to filter by."""

    paging: Paging
    rows: list[SubmissionView]
    problems: list[ProblemLink]
    languages: list[tuple[str, str]]
    verdicts: tuple[Verdict, ...] = tuple(Verdict)


def _in_state(contest: Contest, wanted: str) -> Callable[[Submission], object]:
    states: dict[str, Callable[[Submission], object]] = {
        "": lambda _: True,
        "waiting": lambda each: each.id in contest.state.unjudged,
        "errors": lambda each: each.id in contest.state.troubled,
        "overruled": lambda each: each.judgement and each.judgement.overruled_because,
        "withdrawn": lambda each: each.is_withdrawn,
        "changed": contest.was_changed_by_last_rejudge,
        "late": contest.terms.is_late,
    }
    return states.get(wanted, lambda each: each.verdict == wanted)


def submission_list(context: RequestContext) -> SubmissionList:
    """Newest first. `search` is a part of a name, or a submission's number."""
    contest, query = context.service.contest, context.request.query_params
    state = contest.state
    known = context.service.event.languages
    used = {each.language for each in state.submissions.values()} - {""}
    search, problem, wanted, language = (query.get(name, "") for name in _FILTERS)
    search, is_wanted = name_key(search).strip(), _in_state(contest, wanted)
    people = {
        n for n, who in state.contestants.items() if not search or search in name_key(who.name)
    }
    found = [
        each
        for each in reversed([*state.submissions.values()])
        if (each.contestant in people or search.removeprefix("#") == str(each.id))
        and each.problem in contest.problems
        and problem in ("", each.problem)
        and language in ("", each.language)
        and is_wanted(each)
    ]
    paging = Paging.of(context, len(found))
    return SubmissionList(
        paging,
        submission_views(context.service, contest, found[paging.rows]),
        [ProblemLink.of(context.service, contest, slug) for slug in contest.problems],
        sorted(((each, language_name(each, known)) for each in used), key=lambda pair: pair[1]),
    )


@dataclass(frozen=True)
class TrueStandings:
    paging: Paging
    standings: StandingsView
    is_frozen: bool


def true_standings(context: RequestContext) -> TrueStandings:
    contest = context.service.contest
    board = contest.scoreboard(public=False)
    paging = Paging.of(context, len(board.rows))
    rows = board.standings(paging.rows.start, paging.rows.stop)
    standings = StandingsView.of(context.service, contest, board, rows)
    return TrueStandings(paging, standings, contest.is_frozen)


@dataclass(frozen=True)
class LogLine:
    """`is_overtaken` says that a later change stands in the way of an undo."""

    id: int
    at: float
    what: Message
    is_undone: bool
    has_undo: bool
    is_overtaken: bool = False

    @staticmethod
    def of(entry: LogEntry, *, is_overtaken: bool = False) -> "LogLine":
        return LogLine(
            entry.id, entry.at, entry.what, entry.is_undone, entry.has_effect, is_overtaken
        )


@dataclass(frozen=True)
class Log:
    paging: Paging
    lines: list[LogLine]


def log(context: RequestContext) -> Log:
    state = context.service.store.state
    paging = Paging.of(context, len(state.log))
    entries = [*state.log.values()][::-1][paging.rows]
    return Log(paging, [LogLine.of(e, is_overtaken=not can_undo(e, state)) for e in entries])
