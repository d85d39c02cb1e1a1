"""Results that are kept only in memory, within a bound."""

import sys
import threading
from collections.abc import Hashable
from typing import Generic, TypeVar

Value = TypeVar("Value")


class Recent(Generic[Value]):
    """A map that forgets its oldest entries once their sizes pass `room` bytes."""

    def __init__(self, room: int) -> None:
        self._room, self._lock = room, threading.Lock()
        self._entries: dict[Hashable, tuple[Value, int]] = {}

    def get(self, key: Hashable) -> Value | None:
        with self._lock:
            entry = self._entries.get(key)
        return entry[0] if entry else None

    def put(self, key: Hashable, value: Value) -> None:
        # Near enough: the names of the fields stand for the objects that hold them.
        size = sys.getsizeof(repr(value))
        with self._lock:
            if earlier := self._entries.pop(key, None):
                self._room += earlier[1]
            while self._room < size and self._entries:
                self._room += self._entries.pop(next(iter(self._entries)))[1]
            self._entries[key] = (value, size)
            self._room -= size
