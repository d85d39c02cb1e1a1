"""What an action changed in an event's state, which is all that it takes to undo it."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from judge.contest.model import Change, Clarification, Contestant, Subject, Submission
from judge.contest.state import EventState, Settings
from judge.core.adapters import adapter

Record = Contestant | Clarification | Submission

# Nothing is deleted, so undoing a new submission withdraws it, with no reason.
_NO_REASON = ""


def _records(state: EventState) -> dict[Subject, Mapping[int, Record]]:
    return {
        "contestant": state.contestants,
        "clarification": state.clarifications,
        "submission": state.submissions,
    }


def _facts(record: Record) -> dict[str, Any]:
    match record:
        case Contestant():
            return {"name": record.name, "removed": record.removed}
        case Clarification():
            return {"answer": record.answer, "is_public": record.is_public}
    return {
        "contestant": record.contestant,
        "problem": record.problem,
        "withdrawn_because": record.withdrawn_because,
        "is_shown": record.is_shown,
        "round": [record.restored_round or record.round, record.round],
        "overrule": record.overrule,
    }


def _as_if_absent(record: Record) -> Record:
    match record:
        case Contestant():
            return replace(record, removed=True)
        case Clarification():
            return replace(record, is_public=False)
    return replace(record, withdrawn_because=_NO_REASON)


def _settings(state: EventState) -> dict[str, Any]:
    apart = {"versions", "last_rejudge"}
    found: dict[str, Any] = adapter(Settings).dump_python(
        state.settings, mode="json", exclude=apart
    )
    return found


def _differences(
    subject: Subject, number: int | None, old: Mapping[str, Any], new: Mapping[str, Any]
) -> Iterator[Change]:
    for fact in {**old, **new}:
        if old.get(fact) != new.get(fact):
            yield Change(subject, number, fact, old.get(fact), new.get(fact))


def changes_between(old: EventState, new: EventState) -> Iterator[Change]:
    yield from _differences("setting", None, _settings(old), _settings(new))
    yield from _differences("version", None, old.settings.versions, new.settings.versions)
    for (subject, earlier), later in zip(
        _records(old).items(), _records(new).values(), strict=True
    ):
        for number, record in later.items():
            if (was := earlier.get(number) or _as_if_absent(record)) is not record:
                yield from _differences(subject, number, _facts(was), _facts(record))


def still_holds(change: Change, state: EventState) -> bool:
    """Whether nothing has changed that fact since."""
    if change.number is not None:
        facts: Mapping[str, Any] = _facts(_records(state)[change.subject][change.number])
    else:
        facts = state.settings.versions if change.subject == "version" else _settings(state)
    if change.subject == "submission" and change.fact == "round":
        # Rounds only count up, so one that an undo brought back is known by its first number.
        return bool(facts["round"][0] == change.after[0])
    return bool(facts.get(change.fact) == change.after)
