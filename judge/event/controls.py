"""What the organiser can do to a live event."""

import contextlib
import threading
from collections.abc import Iterator
from typing import Literal

from judge.contest.contest import Contest
from judge.contest.model import Contestant, Submission, Upload
from judge.core.text.names import name_key
from judge.event.errors import Conflict, Invalid
from judge.event.intake import admit, check_files, clean_name, clean_text, take
from judge.event.presentation import Presentation
from judge.event.service import EventService, new_token
from judge.report.names import is_among
from judge.store.events import NameTaken


class Controls:
    """The console's actions. Each raises Refused, or has been stored and announced on return."""

    def __init__(self, service: EventService) -> None:
        self._service, self._store = service, service.store
        self._lock = threading.Lock()
        self.presentation = Presentation(service)

    @contextlib.contextmanager
    def _action(self) -> Iterator[Contest]:
        """One at a time, as most read the state that they then change."""
        with self._lock:
            yield self._service.contest
        self._service.changed()

    def move_clock(self, move: Literal["start", "pause", "end"]) -> None:
        with self._action() as contest:
            self._store.configure(clock=getattr(contest.clock, move)(self._service.now()))

    def extend(self, minutes: int) -> None:
        with self._action() as contest:
            clock = contest.clock.extend(self._service.now(), 60 * minutes)
            # A cell that stayed revealed would show the verdicts of the extra time.
            changes: dict[str, object] = {"clock": clock, "revealed": ()}
            if contest.phase == "ended":  # People are solving again.
                changes["presenting"] = False
            self._store.configure(**changes)

    def announce(self, text: str) -> None:
        with self._action():
            self._store.post(self._service.now(), None, announcement=clean_text(text))

    def answer(self, number: int, text: str, *, is_public: bool) -> None:
        with self._action():
            self._store.answer(number, clean_text(text), is_public)

    def reveal(self, *, everything: bool) -> None:
        with self._action() as contest:
            if contest.phase != "ended":
                raise Conflict("not-ended")
            if not all(map(contest.terms.is_late, contest.waiting())):
                raise Conflict("still-judging")
            if not everything and (cell := contest.scoreboard(public=True).next_to_reveal()):
                self._store.configure(revealed=(*contest.state.settings.revealed, cell))
            else:
                self._store.configure(thawed_at=self._service.now())

    def rejudge_submission(self, number: int) -> None:
        with self._action() as contest:
            chosen = filter(None, [contest.state.submissions.get(number)])
            if missing := self._service.updater.missing_languages(chosen):
                raise Conflict("cannot-rejudge", language=missing[0])
            self._store.rejudge_submission(number)

    def reload_problem(self, slug: str) -> None:
        with self._action() as contest:
            if slug not in (*contest.problems, *self._service.event.problem_folders()):
                raise Invalid("problem-closed", problems=", ".join(contest.problems))
            if reason := contest.why_closed(slug):
                raise Conflict(reason.code)
            self._service.updater.reload(slug)
        self._service.draw_figures()

    def rename(self, who: Contestant, name: str) -> None:
        name, publishing = clean_name(name), self._service.event.publishing
        with self._action():
            # event.yaml keeps things back by name, and would no longer cover this person.
            for listed in (publishing.anonymous, publishing.private_source):
                if is_among([who.name], listed) and not is_among([name], listed):
                    self._store.configure(presenting=False)
            try:
                self._store.rename(who, name)
            except NameTaken:
                raise Conflict("name-taken") from None

    def set_removed(self, who: Contestant, removed: bool) -> None:
        with self._action():
            self._store.set_removed(who, removed)

    def present(self) -> None:
        contest = self._service.contest
        if contest.phase == "before" or contest.is_frozen:
            raise Conflict("cannot-present")
        self.presentation.write(contest)  # Slow, so other actions need not wait for it.
        with self._action():
            self._store.configure(presenting=True, presented=contest.open_problems)

    def stop_presenting(self) -> None:
        with self._action():
            self._store.configure(presenting=False)

    def hand_in(
        self, name: str, slug: str, upload: Upload, key: str, minute: int | None
    ) -> Submission:
        """Submit for someone, now or at an earlier minute. A new name joins."""
        service, name = self._service, clean_name(name)
        contest = service.contest
        if minute is not None and minute * 60 > contest.clock.elapsed(service.now()):
            raise Invalid("future-minute")
        check_files(upload.files, upload.is_folder)  # Before a new name joins.
        known = (who for who in contest.state.present() if name_key(who.name) == name_key(name))
        who = next(known, None) or admit(service, name, new_token())
        return take(service, who, service.version(slug).problem, upload, key, minute)
