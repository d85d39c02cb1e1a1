"""How an event's files differ from what is in force."""

import contextlib
from collections.abc import Iterator, Mapping

from judge.contest.contest import Contest
from judge.core.errors import InputError, mistake
from judge.core.fingerprint import fingerprint
from judge.core.problem import Problem
from judge.core.rules import Rules
from judge.event.problems import differing_parts
from judge.spec.event import Event

_CLOCK_KEYS = {"start": "start", "duration_s": "duration", "freeze_s": "freeze"}
_KEYS = _CLOCK_KEYS | {"penalty_minutes": "penalty"}


def _find_renamed(event: Event, problem: Problem, in_force: Mapping[str, str]) -> str | None:
    """A new folder with the cases of a problem whose own folder has gone."""
    for slug in sorted(event.problem_folders().keys() - in_force.keys()):
        with contextlib.suppress(InputError):
            if fingerprint(event.problem(slug).cases) == fingerprint(problem.cases):
                return slug
    return None


def check_not_renamed(event: Event, gone: Problem, in_force: Mapping[str, str]) -> None:
    """The new folder would open as a second problem, with none of the first one's submissions."""
    if renamed := _find_renamed(event, gone, in_force):
        cause = f"this looks like problems/{gone.slug} renamed, and that has submissions"
        remedy = f"rename it back to `{gone.slug}`; people see its `title`, which you can change"
        raise mistake(event.root / "problems" / renamed, cause, remedy)


def uncounted(contest: Contest) -> Iterator[str]:
    """A sentence for each problem that has submissions but is no longer part of the event."""
    sent_to = {each.problem for each in contest.state.submissions.values()}
    for slug in sorted(sent_to - {*contest.problems}):
        if slug in contest.state.settings.versions:
            why = "as `problems` in event.yaml omits it"
        else:
            why = (
                f"as its folder was deleted; restore that and run `judge rejudge {slug}` to undo it"
            )
        yield f"the submissions to {slug} count for nothing, {why}."


def differing_keys(contest: Contest, rules: Rules) -> list[str]:
    """As event.yaml calls them. Once the organiser has touched the clock, its keys do nothing."""
    ignored = _CLOCK_KEYS if contest.state.settings.clock else {}
    return [
        f"`{_KEYS.get(name, name)}`"
        for name, value in vars(rules).items()
        if value != getattr(contest.rules, name) and name not in ignored
    ]


def differences(event: Event, contest: Contest, problems: Mapping[str, Problem]) -> Iterator[str]:
    """A sentence for each. `problems` are the versions in force of those that were opened."""
    settings, folders = contest.state.settings, event.problem_folders()
    keys = differing_keys(contest, event.rules)
    if settings.rules is None:
        yield (
            "release 0.1.0 did not store an event's rules, so these results go by event.yaml as it "
            "is now. `judge serve` stores them."
        )
    if keys:
        yield (
            f"event.yaml differs from the rules in force in {', '.join(keys)}. "
            "The results go by those in force. To correct this event's, run `judge rejudge`; "
            "another event needs a folder of its own, from `judge init DIR`."
        )
    for slug, problem in problems.items():
        if slug in folders:
            yield from _edits(event, problem)
            continue
        renamed = _find_renamed(event, problem, settings.versions)
        advice = f" If problems/{renamed} is that folder, rename it back." if renamed else ""
        yield f"problems/{slug} has gone, so the copy that is in force is used.{advice}"
    for slug in event.slugs():
        if slug not in problems and slug in folders:
            yield f"problems/{slug} was never opened at this event, so it is left out."
    yield from uncounted(contest)


def _edits(event: Event, problem: Problem) -> Iterator[str]:
    slug = problem.slug
    try:
        parts = differing_parts(problem, event.problem(slug))
    except InputError as error:
        yield f"problems/{slug} is broken, so the version in force is used:\n{error}"
        return
    if parts:
        yield (
            f"problems/{slug} differs from the version in force in its {', '.join(parts)}. "
            f"The stored verdicts stand; `judge rejudge {slug}` puts the files in force."
        )
