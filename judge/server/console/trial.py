"""What a rejudge on trial would change."""

from collections.abc import Sequence
from dataclasses import dataclass

from judge.event.console.consequences import rank_moves
from judge.server.http.context import RequestContext
from judge.server.views import SubmissionView, submission_views

_LISTED = 200


@dataclass(frozen=True)
class TrialView:
    """Once all have run, it has the `moves`, and the first `changes` of `changed` submissions.

    `spoilt` counts those that would get a judge error or SKIP in place of a real verdict, and
    `untried` those that would join the queue.
    """

    id: str
    slug: str
    only: int | None
    is_new: bool
    parts: Sequence[str]
    runs_again: bool
    done: int
    total: int
    is_stale: bool
    has_ended: bool
    changed: int
    changes: list[SubmissionView]
    moves: list[tuple[str, int, int]]
    spoilt: int
    untried: int


def trial_view(context: RequestContext) -> TrialView | None:
    if not (trial := context.trials.current):
        return None
    service, done = context.service, len(trial.results)
    contest = service.contest
    state, is_tried = contest.state, done == len(trial.numbers)
    rejudged = trial.rejudged(contest) if is_tried else []
    changed = [each for each in rejudged if contest.terms.has_changed(each)]
    moves, untried = [], 0
    if is_tried and trial.runs_again:
        moves = rank_moves(contest, contest.later(state.with_submissions(rejudged), service.now()))
        concerned = contest.active([trial.only] if trial.only else state.submissions)
        untried = sum(s.problem == trial.slug and not trial.results.get(s.id) for s in concerned)
    return TrialView(
        trial.id,
        trial.slug,
        trial.only,
        trial.replaces is None,
        trial.parts,
        trial.runs_again,
        done,
        len(trial.numbers),
        trial.is_stale(contest),
        contest.phase == "ended",
        len(changed),
        submission_views(service, contest, changed[:_LISTED]),
        moves[:_LISTED],
        sum(each.needs_attention and each.id not in state.troubled for each in rejudged),
        untried,
    )
