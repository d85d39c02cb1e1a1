"""All that the Contest API tells one audience at one moment, built once for every client."""

import threading
import time
from dataclasses import dataclass
from pathlib import PurePosixPath

from judge.contest.model import Submission
from judge.event.service import EventService
from judge.server.contest_api import objects
from judge.server.contest_api.scoreboard import awards, rows
from judge.server.contest_api.values import Json, as_id
from judge.server.contest_api.view import View, view_of
from judge.spec.source import make_source


@dataclass(frozen=True)
class Snapshot:
    """`collections` go by type and id. An object refers only to types before its own."""

    view: View
    contest: Json
    state: Json
    collections: dict[str, dict[str, Json]]
    rows: list[Json]


class Snapshots:
    def __init__(self, room: EventService) -> None:
        self._room, self._contest_id = room, as_id(room.event.root.resolve().name)
        self._languages = {known.id: known for known in room.event.languages}
        self._languages.setdefault(objects.OTHER_LANGUAGE.id, objects.OTHER_LANGUAGE)
        self._lock = threading.Lock()
        self._latest: dict[bool, tuple[object, Snapshot]] = {}
        self._main_classes: dict[int, str] = {}

    def current(self, is_organiser: bool) -> Snapshot:
        """May take a while, so not for the event loop."""
        with self._lock:
            contest, now = self._room.contest, time.time()
            phase = contest.clock.phase(now)
            has_frozen = contest.clock.is_in_freeze(contest.clock.elapsed(now))
            key, latest = (contest, phase, has_frozen), self._latest.get(is_organiser)
            if not latest or latest[0] != key:
                view = view_of(contest, phase, has_frozen=has_frozen, is_organiser=is_organiser)
                self._latest[is_organiser] = latest = (key, self._build(view))
            return latest[1]

    def _build(self, view: View) -> Snapshot:
        editions, ranked = self._room.shelf.editions, rows(view)
        lists = {
            "judgement-types": objects.judgement_types(view),
            "languages": [objects.language(known) for known in self._languages.values()],
            "problems": [
                objects.problem(view, editions[slug].problem, ordinal)
                for ordinal, slug in enumerate(view.problems, 1)
            ],
            "teams": [objects.team(who) for who in view.teams],
            "submissions": [self._submission(view, s) for s in view.submissions],
            "judgements": [objects.judgement(view, s) for s in view.submissions if s.verdict],
            "awards": awards(view, ranked),
        }
        return Snapshot(
            view,
            objects.contest(view, self._contest_id, self._room.event.title.pick("en")),
            objects.state(view),
            {kind: {each["id"]: each for each in members} for kind, members in lists.items()},
            ranked,
        )

    def _submission(self, view: View, sent: Submission) -> Json:
        language = self._languages.get(sent.language, objects.OTHER_LANGUAGE)
        found = objects.submission(sent, language.id)
        if view.is_organiser:
            # The API's schema demands an entry point for Java alone.
            entry_point = self._main_class(sent) if language.id == "java" else None
            found |= objects.source(sent, self._contest_id, entry_point)
        return found

    def _main_class(self, sent: Submission) -> str:
        if sent.id not in self._main_classes:
            upload = self._room.store.upload(sent.id)
            source = make_source("", upload.files, upload.is_folder, self._room.event.languages)
            self._main_classes[sent.id] = PurePosixPath(source.entry or "Main").stem
        return self._main_classes[sent.id]
