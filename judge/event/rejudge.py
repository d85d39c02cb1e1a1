"""`judge rejudge`: everything runs first, and is then stored at once or not at all."""

import contextlib
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from judge.contest.contest import Contest
from judge.contest.model import Submission
from judge.contest.scoring import judgement_of
from judge.core.errors import InputError, JudgeError, mistake
from judge.core.listener import Listener
from judge.core.results import Grade, Verdict
from judge.core.text.lists import counted
from judge.event.console.consequences import rank_moves
from judge.event.differences import check_not_renamed
from judge.event.jobs import job_for
from judge.event.lock import open_for_writing
from judge.event.problems import ProblemStore, ProblemVersion
from judge.event.updates import Updater
from judge.grading.batch import grade_all
from judge.grading.grader import Grader
from judge.spec.event import Event
from judge.spec.fields import choose_from
from judge.store.database import has_database


@dataclass(frozen=True)
class Rejudged:
    """The event before and after, and the submissions that ran, as they are now."""

    before: Contest
    after: Contest
    submissions: list[Submission]

    def moves(self) -> list[tuple[str, int, int]]:
        return rank_moves(self.before, self.after)


def rejudge(
    event: Event,
    slug: str | None,
    grader: Grader,
    listener: Listener,
    workers: int | None = None,
    now: Callable[[], float] = time.time,
) -> Rejudged:
    """With no `slug`, every problem's files come into force, and event.yaml too."""
    if not has_database(event.database):
        cause = "this event has not been served, so it has no live submissions"
        raise mistake(event.root.resolve(), cause, "run `judge grade --no-cache` for its files")
    remedy = "stop it first, or use Reload and rejudge in its console"
    with open_for_writing(event, remedy, listener.say) as store:
        before = Contest.in_force(event.rules, store.state, now())
        copies = ProblemStore(event)
        if slug is None:
            _check_same_event(event, before, copies, now())
        updater, versions = Updater(event, store, copies, grader), {}
        for each in _chosen(event, before, slug, listener):
            versions[each] = _version(event, before, each, copies, updater, listener)
        in_force = {**before.state.settings.versions, **{s: v.id for s, v in versions.items()}}
        # Those that are withdrawn or of removed people too, as they may be brought back.
        submissions = [s for s in before.state.submissions.values() if s.problem in versions]
        jobs = [
            replace(job_for(store, s, versions[s.problem].problem, event.languages), refresh=True)
            for s in submissions
        ]
        listener.say(f"Rejudging {counted(len(jobs), 'submission')} to {', '.join(versions)}.")
        try:
            graded = dict(zip(submissions, grade_all(grader, jobs, workers, listener), strict=True))
        except KeyboardInterrupt:
            listener.warn("Stopped. Nothing was changed.")
            raise
        _check_nothing_is_lost(graded)
        sandbox, results = grader.executor.sandbox_name, []
        for s, grade in graded.items():
            version = versions[s.problem]
            found = judgement_of(version.problem, grade, s.round + 1, now(), version.id, sandbox)
            results.append((s.id, found, grade))
        rules = before.rules if slug else event.rules
        store.rejudge_problems(versions, results, rules=rules, versions=in_force)
        after = Contest(rules, store.state, now())
        return Rejudged(before, after, [store.state.submissions[s.id] for s in submissions])


def _check_same_event(event: Event, before: Contest, copies: ProblemStore, now: float) -> None:
    """A folder that was edited for the next event must not overwrite the last one's results."""
    state, folders = before.state, event.problem_folders()
    versions, sent_to = state.settings.versions, {s.problem for s in state.submissions.values()}
    for slug in sorted((sent_to & versions.keys()) - folders.keys()):
        check_not_renamed(event, copies.load(slug, versions[slug]).problem, versions)
    after = Contest(event.rules, state, now)
    if sent_to & {*before.open_problems} and not sent_to & {*after.open_problems}:
        cause = "by this file, none of the problems that have submissions would be open"
    elif sent_to and before.phase != after.phase == "before":
        cause = "by this file, the event has not started, although it has submissions"
    else:
        return
    remedy = "restore `start` and `problems`; for another event, run `judge init DIR`"
    raise mistake(event.root / "event.yaml", cause, remedy)


def _chosen(event: Event, contest: Contest, slug: str | None, listener: Listener) -> list[str]:
    """After the end, a problem that was never opened stays closed."""
    versions, has_ended = contest.state.settings.versions, contest.phase == "ended"
    opened = {*versions, *(each.problem for each in contest.state.submissions.values())}
    if slug is None:
        gone = (
            [] if event.rules.problems else [s for s in contest.problems if s not in event.slugs()]
        )
        slugs = [
            s for s in (*event.slugs(), *gone) if s in versions or s in event.problem_folders()
        ]
        for closed in (s for s in slugs if has_ended and s not in opened):
            listener.warn(f"warning: problems/{closed} was never opened, so it stays closed.")
        return [s for s in slugs if s in opened or not has_ended]
    if slug in contest.problems:
        return [slug]
    place, listed = event.root / "problems", contest.rules.problems
    if slug not in event.problem_folders():
        raise mistake(
            place, f"there is no problem `{slug}`", choose_from(slug, [*contest.problems])
        )
    if has_ended and slug not in opened:
        cause = f"this event has ended, and `{slug}` was never opened"
        raise mistake(place, cause, "put it in the next event's folder: see `judge init`")
    if listed and slug not in listed:
        cause = f"the `problems` that are in force omit `{slug}`"
        raise mistake(
            place, cause, "list it in event.yaml, and run `judge rejudge` with no problem"
        )
    return [slug]


def _version(
    event: Event,
    contest: Contest,
    slug: str,
    copies: ProblemStore,
    updater: Updater,
    listener: Listener,
) -> ProblemVersion:
    versions, earlier = contest.state.settings.versions, None
    if slug not in event.problem_folders():
        listener.warn(f"warning: problems/{slug} has gone, so the copy that is in force is used.")
        return copies.load(slug, versions[slug])
    with contextlib.suppress(KeyError, InputError):  # This is how a lost copy is replaced.
        earlier = copies.load(slug, versions[slug])
    return updater.candidate(slug, earlier)


def _check_nothing_is_lost(graded: Mapping[Submission, Grade]) -> None:
    """A fault of this machine or of a checker must not take the place of a real verdict."""
    for submission, grade in graded.items():
        if not (old := submission.judgement) or old.verdict in (Verdict.JE, Verdict.SKIP):
            continue
        name = f"submission {submission.id} ({grade.problem}/{grade.submission})"
        if grade.verdict == Verdict.JE or (grade.has_judge_error and not old.has_judge_error):
            raise JudgeError(
                f"nothing was changed, as {name} met a judge error: {grade.judge_error}"
            )
        if grade.verdict == Verdict.SKIP and not submission.self_reported:
            remedy = "install its language or restore it in event.yaml; nothing was changed"
            raise mistake(name, str(grade.message), remedy)
