"""Finding that a `lines` program answers a case wrongly because of the cases before it."""

import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from judge.authoring.answers import judged
from judge.authoring.shrink import drop_pieces, shrink
from judge.core.blob import Blob
from judge.core.problem import Case
from judge.core.results import CaseResult, Usage, Verdict
from judge.core.text.messages import Message
from judge.core.text.units import MIB
from judge.grading.runners.case_runner import CaseRunner
from judge.grading.runners.evidence import gather
from judge.grading.runners.scheduler import split_answers

_MOST_CASES, _MOST_BYTES = 256, 8 * MIB
_REPLAY_EVERY = 64

# Cases for one process, and its result on the last, which is the first that it gets wrong.
Failing = tuple[tuple[Case, ...], CaseResult]


def joined(cases: Sequence[Case]) -> Case:
    if len(cases) == 1:
        return cases[0]
    texts, answers = zip(*(case.as_pair() for case in cases), strict=True)
    text = Blob.of_text("\n".join(texts) + "\n")
    return replace(cases[-1], input=text, expected=Blob.of_text("\n".join(answers)))


def _run_together(runner: CaseRunner, cases: Sequence[Case]) -> Failing | bool:
    """With no wrong answer, whether it ended well. As in grading, a crash decides nothing."""
    run = runner.run(cases)
    if not run.succeeded or (answers := split_answers(run.stdout, len(cases))) is None:
        return False
    for count, (case, answer) in enumerate(zip(cases, answers, strict=True), 1):
        result = runner.judge_output(case, answer, run.stderr, Usage())
        if result.verdict == Verdict.WA and result.failure:
            shown = gather(
                joined(cases[:count]), Message.of("fails-after"), b"".join(answers[:count])
            )
            failure = replace(shown, stderr=result.failure.stderr)
            return tuple(cases[:count]), replace(result, failure=failure)
    return True


class History:
    """The latest cases that a program has passed, each in a process of its own."""

    def __init__(self, is_secret: Callable[[str], bool]) -> None:
        self._is_secret, self._cases, self._count = cache(is_secret), deque[Case](), 0
        self._most = _MOST_CASES

    def add(self, case: Case) -> None:
        self._cases.append(case)
        self._count += 1
        while len(self._cases) > 1 and (
            len(self._cases) > self._most or sum(c.input.size for c in self._cases) > _MOST_BYTES
        ):
            self._cases.popleft()

    @property
    def is_due(self) -> bool:
        """Early replays find the plain faults, and later ones cost little beside the cases."""
        count = self._count
        return count > 1 and (count.bit_count() == 1 or count % min(self._most, _REPLAY_EVERY) == 0)

    def replay(self, runner: CaseRunner) -> Failing | None:
        """There and back, so that each case follows every other, and itself."""
        found = _run_together(runner, [*self._cases, *reversed(self._cases)])
        if found is False:  # Together they may pass the limits of one case.
            self._most = max(1, len(self._cases) // 2)
        if isinstance(found, bool):
            return None
        if any(self._is_secret(case.input.text) for case in found[0]):
            self._cases = deque(c for c in self._cases if not self._is_secret(c.input.text))
            return self.replay(runner) if self._cases else None
        # A program that is wrong at random is no proof of state, and fails alone soon enough.
        cases, again = found[0], _run_together(runner, found[0])
        if isinstance(again, bool) or again[0] != cases or len(cases) == 1:
            return None
        return None if judged(runner, cases[-1]).failure else again


def shrink_sequence(
    runner: CaseRunner,
    cases: tuple[Case, ...],
    result: CaseResult,
    variant: Callable[[Case, str], Case | None],
    deadline: float,
) -> Failing:
    """Drops cases, then shrinks each. `variant` gives a case another input, if that may be used."""
    best = cases, result

    def fails(tried: Sequence[Case]) -> bool:
        nonlocal best
        found = time.monotonic() < deadline and _run_together(runner, tried)
        if isinstance(found, bool) or len(found[0]) < len(tried):
            return False
        best = found
        return True

    def shrink_at(positions: Sequence[int]) -> None:
        def fails_with(text: str) -> bool:
            if time.monotonic() > deadline or not (new := variant(best[0][positions[0]], text)):
                return False
            return fails([new if n in positions else case for n, case in enumerate(best[0])])

        shrink(best[0][positions[0]].input.text, fails_with)

    drop_pieces([*cases[:-1]], lambda earlier: fails([*earlier, cases[-1]]))
    # The fault may need an input to come twice, so its copies change together.
    for digest in dict.fromkeys(case.input.digest for case in reversed(best[0])):
        shrink_at([n for n, case in enumerate(best[0]) if case.input.digest == digest])
    return best
