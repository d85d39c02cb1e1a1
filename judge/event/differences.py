"""How an event's files differ from what is in force."""

from collections.abc import Iterator, Mapping

from judge.contest.contest import Contest
from judge.core.errors import InputError
from judge.core.fingerprint import fingerprint
from judge.core.problem import Problem
from judge.event.problems import differing_parts
from judge.spec.event import Event

_CLOCK_KEYS = {"start": "start", "duration_s": "duration", "freeze_s": "freeze"}
_KEYS = _CLOCK_KEYS | {"penalty_minutes": "penalty"}


def find_renamed(event: Event, problem: Problem, in_force: Mapping[str, str]) -> str | None:
    """A new folder with the cases of a problem whose own folder has gone."""
    for slug in event.problem_folders():
        try:
            if slug not in in_force and fingerprint(event.problem(slug).cases) == fingerprint(
                problem.cases
            ):
                return slug
        except InputError:
            continue
    return None


def differences(event: Event, contest: Contest, problems: Mapping[str, Problem]) -> Iterator[str]:
    """A sentence for each. `problems` are the versions in force of those that were opened."""
    settings, folders = contest.state.settings, event.problem_folders()
    keys = [
        f"`{_KEYS.get(name, name)}`"
        for name, value in vars(event.rules).items()
        if value != getattr(contest.rules, name) and not (settings.clock and name in _CLOCK_KEYS)
    ]
    if keys:
        yield (
            f"event.yaml differs from the rules in force in {', '.join(keys)}. "
            "The results go by those in force; `judge rejudge` puts the file in force."
        )
    for slug, problem in problems.items():
        if slug in folders:
            yield from _edits(event, problem)
            continue
        renamed = find_renamed(event, problem, settings.versions)
        advice = f" If problems/{renamed} is that folder, rename it back." if renamed else ""
        yield f"problems/{slug} has gone, so the copy that is in force is used.{advice}"
    for slug in event.slugs():
        if slug not in problems:
            yield f"problems/{slug} was never opened at this event, so it is left out."
    for slug in sorted(
        {s.problem for s in contest.state.submissions.values()} - {*contest.problems}
    ):
        yield f"the submissions to {slug} count for nothing, as `problems` in event.yaml omits it."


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
