"""Taking back an action in the log."""

from collections.abc import Sequence

from judge.contest.changes import still_holds
from judge.contest.contest import Contest
from judge.contest.model import Change, LogEntry
from judge.contest.state import EventState, Settings
from judge.core.adapters import adapter
from judge.core.text.messages import Message
from judge.event.console.actions import Action
from judge.event.errors import Conflict
from judge.event.people.membership import rename
from judge.event.problems import judges_differently
from judge.event.service import EventService


def can_undo(entry: LogEntry, state: EventState) -> bool:
    """Not once something else has changed what it changed."""
    has_effect = bool(entry.changes) and not entry.is_undone
    return has_effect and all(still_holds(change, state) for change in entry.changes)


def undo(service: EventService, entry: LogEntry) -> Action:
    def apply(contest: Contest) -> None:
        if contest.state.log[entry.id].is_undone:
            return
        if not can_undo(entry, contest.state):
            raise Conflict("changed-since")
        _restore_records(service, contest, entry.changes)
        _restore_versions(service, contest, entry.changes)
        settings = {each.fact: each.before for each in entry.changes if each.subject == "setting"}
        earlier = adapter(Settings).validate_python(settings)
        service.store.configure(**{name: getattr(earlier, name) for name in settings})
        service.store.mark_undone(entry.id)

    has_versions = any(each.subject == "version" for each in entry.changes)
    warnings = (Message.of("files-stay"),) * has_versions
    return Action(Message.of("undid", action=entry.what), apply, warnings, can_be_undone=False)


def _restore_records(service: EventService, contest: Contest, changes: Sequence[Change]) -> None:
    store, rounds = service.store, {}
    for change in changes:
        if (number := change.number) is None:
            continue
        with store.transaction() as transaction:
            state, value = transaction.state, change.before
        match change.fact:
            case "name":
                rename(service, state.contestants[number], value).apply(contest)
            case "removed":
                store.set_removed(state.contestants[number], value)
            case "answer":
                store.answer(number, value, state.clarifications[number].is_public)
            case "is_public":
                store.answer(number, state.clarifications[number].answer, value)
            case "contestant":
                store.reassign(number, value, state.submissions[number].problem)
            case "problem":
                store.reassign(number, state.submissions[number].contestant, value)
            case "withdrawn_because":
                store.set_withdrawn(number, value)
            case "is_shown":
                store.set_shown(number, value)
            case "overrule":
                store.set_overrule(number, value)
            case "round":
                rounds[number] = value
    store.restore_rounds(rounds)


def _restore_versions(service: EventService, contest: Contest, changes: Sequence[Change]) -> None:
    versions = dict(contest.state.settings.versions)
    restored = {each.number for each in changes if each.fact == "round"}
    for change in (each for each in changes if each.subject == "version"):
        slug = change.fact
        if change.before is None:
            del versions[slug]
        else:
            versions[slug] = change.before
            old, new = (
                service.problems.load(slug, v).problem for v in (change.before, change.after)
            )
            if judges_differently(old, new):  # What came in since has met only the new cases.
                for each in contest.state.submissions.values():
                    if each.problem == slug and each.id not in restored:
                        service.store.requeue(each.id)
        service.store.configure(versions=versions)
