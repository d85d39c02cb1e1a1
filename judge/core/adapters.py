"""JSON for our own types."""

from typing import Any, TypeVar

from pydantic import TypeAdapter

T = TypeVar("T")

_BUILT: dict[type, TypeAdapter[Any]] = {}


def adapter(kind: type[T]) -> TypeAdapter[T]:
    """Built at its first use, so that a short command pays only for those that it needs."""
    if kind not in _BUILT:
        _BUILT[kind] = TypeAdapter(kind)
    return _BUILT[kind]
