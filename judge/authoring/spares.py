"""Running a problem's programs from several threads."""

import contextlib
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from typing import Generic, TypeVar

T = TypeVar("T")


class Spares(contextlib.ExitStack, Generic[T]):
    """Sets of boxes, each lent to one thread at a time. One is opened only when none is idle."""

    def __init__(self, open_one: Callable[[], AbstractContextManager[T]]) -> None:
        super().__init__()
        self._open_one, self._idle, self._lock = open_one, list[T](), threading.Lock()

    @contextlib.contextmanager
    def borrow(self) -> Iterator[T]:
        with self._lock:
            lent = self._idle.pop() if self._idle else self.enter_context(self._open_one())
        try:
            yield lent
        finally:
            self._idle.append(lent)
