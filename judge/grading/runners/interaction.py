"""Running a program and an interactor against each other, and telling which ended first."""

import contextlib
import os
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from dataclasses import dataclass

from judge.sandbox.box import Pipes
from judge.sandbox.types import Run

# After a program fails, how long the interactor gets to rule on what it had already read.
_GRACE_S = 0.5


@dataclass(frozen=True)
class Interaction:
    """With `interactor_was_first`, it ended without having seen the program end."""

    program: Run
    interactor: Run
    interactor_was_first: bool


def interact(program: Callable[[Pipes], Run], interactor: Callable[[Pipes], Run]) -> Interaction:
    """We hold every end of both pipes, so neither side sees the other go until we have noted it."""
    with contextlib.ExitStack() as ends, ThreadPoolExecutor(2) as pool:
        opened = []
        for fd in (*os.pipe(), *os.pipe()):
            os.fchmod(fd, 0o666)  # Each runs as another user, and may open /dev/stdin.
            opened.append(ends.enter_context(os.fdopen(fd, "rb", buffering=0)))
        questions_out, questions_in, replies_out, replies_in = opened
        ours = pool.submit(program, Pipes(replies_out.fileno(), questions_in.fileno()))
        theirs = pool.submit(interactor, Pipes(questions_out.fileno(), replies_in.fileno()))
        wait((ours, theirs), return_when=FIRST_COMPLETED)
        if ours.done() and not (ours.exception() or ours.result().succeeded):
            wait([theirs], _GRACE_S)
        was_first = theirs.done()
        (replies_in if was_first else questions_in).close()
        return Interaction(ours.result(), theirs.result(), was_first)
