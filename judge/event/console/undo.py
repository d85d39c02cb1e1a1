"""Taking back an action in the log."""

from collections.abc import Iterator, Sequence
from functools import cache

from judge.contest.changes import still_holds
from judge.contest.contest import Contest
from judge.contest.model import Change, LogEntry
from judge.contest.state import EventState, Settings
from judge.core.adapters import adapter
from judge.core.text.lists import first_few
from judge.core.text.messages import Message
from judge.event.console.actions import Action
from judge.event.console.clock import hide_results
from judge.event.errors import Conflict
from judge.event.people.membership import rename
from judge.event.problems import judges_differently
from judge.event.service import EventService


def can_undo(entry: LogEntry, state: EventState) -> bool:
    """Not once something else has changed what it changed."""
    moved_on = _rejudged_overrules(entry.changes, state)
    others = (each for each in entry.changes if each not in moved_on)
    return entry.has_effect and all(still_holds(change, state) for change in others)


def _rejudged_overrules(changes: Sequence[Change], state: EventState) -> list[Change]:
    """The rounds of overrules that a rejudge has carried forward. Those are judged again."""
    ruled = {each.number for each in changes if each.fact == "overrule" and each.after}
    rounds = (each for each in changes if each.fact == "round" and each.number in ruled)
    return [each for each in rounds if not still_holds(each, state)]


def undo(service: EventService, entry: LogEntry) -> Action:
    def apply(contest: Contest) -> None:
        if contest.state.log[entry.id].is_undone:
            return
        if not can_undo(entry, contest.state):
            raise Conflict("changed-since")
        facts = {each.fact for each in entry.changes if each.subject == "setting"}
        if facts & {"revealed", "thawed_at"} and "clock" not in facts and contest.phase != "ended":
            raise Conflict("not-ended")  # It would open a freeze that has new secrets.
        with service.store.transaction() as transaction:
            _restore_records(service, contest, entry.changes)
            _restore_settings(service, contest, entry.changes)
            after = contest.later(transaction.state, service.now())
            _requeue_outdated(service, contest, after)
            if after.phase != "ended":
                hide_results(service, after, stops_presenting=contest.phase == "ended")
            service.store.mark_undone(entry.id)

    warnings = tuple(_warnings(service.store.state, entry.changes))
    return Action(Message.of("undid", action=entry.what), apply, warnings, can_be_undone=False)


def _warnings(state: EventState, changes: Sequence[Change]) -> Iterator[Message]:
    if any(each.subject == "version" for each in changes):
        yield Message.of("files-stay")
    leaving = [
        state.contestants[each.number]
        for each in changes
        if each.number and (each.fact, each.before) == ("removed", True)
    ]
    if leaving:
        yield Message.of("will-be-removed", names=first_few([who.name for who in leaving]))
        if count := sum(len(state.submissions_of(who.id)) for who in leaving):
            yield Message.of("submissions-stop-counting", count=count)


def _restore_records(service: EventService, contest: Contest, changes: Sequence[Change]) -> None:
    store, rounds, moved_on = service.store, {}, _rejudged_overrules(changes, contest.state)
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
                store.set_shown(number, False)  # That would be the other person's choice.
            case "problem":
                store.reassign(number, state.submissions[number].contestant, value)
            case "withdrawn_because":
                store.set_withdrawn(number, value)
            case "is_shown":
                store.set_shown(number, value)
            case "overrule":
                store.set_overrule(number, value)
            case "round" if change in moved_on:
                store.rejudge_submission(number)
            case "round":
                rounds[number] = value
    store.restore_rounds(rounds)


def _restore_settings(service: EventService, contest: Contest, changes: Sequence[Change]) -> None:
    settings = {each.fact: each.before for each in changes if each.subject == "setting"}
    earlier = adapter(Settings).validate_python(settings)
    versions = {**contest.state.settings.versions}
    versions |= {each.fact: each.before for each in changes if each.subject == "version"}
    service.store.configure(
        **{name: getattr(earlier, name) for name in settings},
        versions={slug: version for slug, version in versions.items() if version},
    )


def _requeue_outdated(service: EventService, before: Contest, after: Contest) -> None:
    """No verdict may stand that came from other cases than those now in force."""
    old, new = (each.state.settings.versions for each in (before, after))

    @cache
    def differs(slug: str, version: str) -> bool:
        if version in ("", new[slug]):
            return False
        load = service.problems.load
        return judges_differently(load(slug, version).problem, load(slug, new[slug]).problem)

    for number, each in after.state.submissions.items():
        slug, is_restored = each.problem, each is not before.state.submissions[number]
        if slug in new and (is_restored or old.get(slug) != new[slug]):
            # One that waits may be running already, on the version that has just left.
            version = each.judgement.problem_version if each.judgement else old.get(slug, "")
            if differs(slug, version):
                service.store.requeue(number)
