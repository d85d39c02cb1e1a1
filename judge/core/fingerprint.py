"""A hash of what values hold, wherever they were read from."""

import hashlib
from dataclasses import fields, is_dataclass

from judge.core.blob import Blob


def fingerprint(*parts: object) -> str:
    """It follows dataclasses field by field, so a new field is covered without being listed."""
    return hashlib.sha256(repr(_content(parts)).encode()).hexdigest()


def _content(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_content(item) for item in value]
    if isinstance(value, Blob):
        return value.digest
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if is_dataclass(value):
        return type(value).__name__, [_content(getattr(value, f.name)) for f in fields(value)]
    return value
