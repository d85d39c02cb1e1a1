"""The organiser's announcements and answers."""

from judge.contest.contest import Contest
from judge.contest.model import Clarification
from judge.core.text.lists import shortened
from judge.core.text.messages import Message
from judge.event.console.actions import Action
from judge.event.intake import clean_text
from judge.event.service import EventService

_QUOTED = 80


def announce(service: EventService, text: str) -> Action:
    text = clean_text(text)
    return Action(
        Message.of("announced", text=shortened(text, _QUOTED)),
        lambda _: service.store.post(service.now(), None, announcement=text),
    )


def answer(
    service: EventService, message: Clarification, text: str, *, is_public: bool | None
) -> Action:
    """Also corrects an answer or an announcement. With None, its audience stays the same."""
    text = clean_text(text)

    def apply(contest: Contest) -> None:
        was_public = contest.state.clarifications[message.id].is_public
        to_all = message.contestant is None or (was_public if is_public is None else is_public)
        service.store.answer(message.id, text, to_all)

    code = "corrected" if message.answer else "answered"
    return Action(Message.of(code, text=shortened(text, _QUOTED)), apply)


def retract(service: EventService, message: Clarification) -> Action:
    """A question is unanswered again. An announcement keeps its text, for the organiser alone."""
    kept = "" if message.contestant else message.answer
    return Action(
        Message.of("retracted", text=shortened(message.answer, _QUOTED)),
        lambda _: service.store.answer(message.id, kept, False),
    )
