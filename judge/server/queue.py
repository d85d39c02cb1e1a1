"""Judging what is waiting, fairly. The queue is every stored submission that has no verdict."""

import itertools
import threading
from collections import Counter
from collections.abc import Callable

from judge.core.records import Submission

_RETRY_S = 2.0


class Queue:
    def __init__(
        self,
        waiting: Callable[[], list[Submission]],
        judge: Callable[[Submission], None],
        warn: Callable[[str], None],
    ) -> None:
        self._waiting, self._judge, self._warn = waiting, judge, warn
        self._changed = threading.Condition()
        self._turns, self._last_turn = itertools.count(1), dict[int, int]()
        self._threads: list[threading.Thread] = []
        self._stopping = threading.Event()
        self.running: dict[int, Submission] = {}

    def start(self, workers: int) -> None:
        self._threads = [threading.Thread(target=self._work) for _ in range(workers)]
        for thread in self._threads:
            thread.start()

    def wake(self) -> None:
        with self._changed:
            self._changed.notify_all()

    def stop(self, interrupt: Callable[[], None]) -> None:
        """What `interrupt` cuts short has no verdict, and so is judged at the next start."""
        self._stopping.set()
        interrupt()
        self.wake()
        for thread in self._threads:
            thread.join()

    def _take(self) -> Submission | None:
        """Contestants take turns, so nobody waits behind another's pile."""
        with self._changed:
            while not self._stopping.is_set():
                if free := [s for s in self._waiting() if s.id not in self.running]:
                    busy = Counter(s.contestant for s in self.running.values())
                    chosen = min(
                        free,
                        key=lambda s: (
                            busy[s.contestant],
                            self._last_turn.get(s.contestant, 0),
                            s.id,
                        ),
                    )
                    self._last_turn[chosen.contestant] = next(self._turns)
                    self.running = self.running | {chosen.id: chosen}
                    return chosen
                self._changed.wait()
        return None

    def _work(self) -> None:
        while submission := self._take():
            try:
                self._judge(submission)
            except Exception as error:  # A full disk, say. The submission stays in the queue.
                if not self._stopping.is_set():
                    self._warn(f"submission {submission.id} will be judged again: {error!r}")
                self._stopping.wait(_RETRY_S)
            with self._changed:
                self.running = {n: s for n, s in self.running.items() if n != submission.id}
