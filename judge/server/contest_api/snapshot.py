"""All that the Contest API tells one audience at one moment."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import PurePosixPath

from judge.contest.contest import Contest
from judge.contest.model import Submission
from judge.contest.rows import Row
from judge.event.service import EventService
from judge.server.contest_api import objects
from judge.server.contest_api.scoreboard import awards, rows_json
from judge.server.contest_api.values import Json, as_id
from judge.server.contest_api.view import View
from judge.spec.source import make_source

# An object refers only to types before its own.
KINDS = ("judgement-types", "languages", "problems", "teams", "submissions", "judgements", "awards")


class Snapshots:
    """The latest snapshot for each audience, and what they share."""

    def __init__(self, service: EventService) -> None:
        self.service, self.contest_id = service, as_id(service.event.root.resolve().name)
        self.languages = {known.id: known for known in service.event.languages}
        self.languages.setdefault(objects.OTHER_LANGUAGE.id, objects.OTHER_LANGUAGE)
        self._latest: dict[bool, tuple[Contest, Snapshot]] = {}
        self._main_classes: dict[int, str] = {}

    def current(self, is_organiser: bool) -> "Snapshot":
        contest, latest = self.service.contest, self._latest.get(is_organiser)
        if not latest or latest[0] is not contest:
            snapshot = Snapshot(self, contest, is_organiser)
            self._latest[is_organiser] = latest = (contest, snapshot)
        return latest[1]

    def main_class(self, sent: Submission) -> str:
        if sent.id not in self._main_classes:
            upload = self.service.store.upload(sent.id)
            source = make_source("", upload.files, upload.is_folder, self.service.event.languages)
            self._main_classes[sent.id] = PurePosixPath(source.entry or "Main").stem
        return self._main_classes[sent.id]


class Snapshot:
    """One audience's objects. Each is made only when asked for, and not in the event loop."""

    def __init__(self, shared: Snapshots, contest: Contest, is_organiser: bool) -> None:
        self._shared = shared
        self.view = view = View.of(contest, is_organiser=is_organiser)
        service = shared.service
        self.contest = objects.contest(view, shared.contest_id, service.event.title.pick("en"))
        self._problems = [service.version(slug, contest).problem for slug in view.problems]

    @cached_property
    def state(self) -> Json:
        return objects.state(self.view)

    @cached_property
    def rows_json(self) -> str:
        return rows_json(self.view)

    def collection(self, kind: str, rows: Iterable[Row] | None = None) -> dict[str, Json]:
        """Its members by id. With `rows`, only those teams' part of a collection that they make."""
        rows = self.view.board.rows if rows is None else rows
        return {each["id"]: each for each in self._members(kind, rows)}

    def _members(self, kind: str, rows: Iterable[Row]) -> Iterable[Json]:
        view = self.view
        match kind:
            case "judgement-types":
                return objects.judgement_types(view)
            case "languages":
                return map(objects.language, self._shared.languages.values())
            case "problems":
                return (objects.problem(view, p, n) for n, p in enumerate(self._problems, 1))
            case "awards":
                return awards(view)
            case "teams":
                return map(objects.team, sorted((r.contestant for r in rows), key=lambda w: w.id))
        sent = sorted((each for row in rows for each in row.counted), key=lambda each: each.id)
        if kind == "submissions":
            return map(self._submission, sent)
        return (objects.judgement(view, each, each.judgement) for each in sent if each.judgement)

    def member(self, kind: str, key: str) -> Json | None:
        """Found by way of its team, so that it costs the same in an event of any size."""
        number, board, rows = key.partition("-")[0], self.view.board, None
        if kind in ("teams", "submissions", "judgements"):
            who = int(number) if number.isascii() and number.isdigit() and len(number) < 10 else 0
            if kind != "teams":
                who = sent.contestant if (sent := board.state.submissions.get(who)) else 0
            rows = [board.by_contestant[who]] if who in board.by_contestant else []
        return self.collection(kind, rows).get(key)

    def _submission(self, sent: Submission) -> Json:
        shared = self._shared
        language = shared.languages.get(sent.language, objects.OTHER_LANGUAGE)
        found = objects.submission(sent, language.id)
        if self.view.is_organiser:
            # The API's schema demands an entry point for Java alone.
            entry_point = shared.main_class(sent) if language.id == "java" else None
            found |= objects.source(sent, shared.contest_id, entry_point)
        return found
