"""Files by content hash: put in Redis by the coordinator, checked and kept by each worker."""

import contextlib
import hashlib
import os
import re
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from judge.core.files import write_atomically
from judge.core.text.units import MIB
from judge.remote import keys

_CHUNK = 4 * MIB
_KEPT_S = 7 * 24 * 3600


class BadBlob(Exception):
    """Redis no longer has it, or not as its hash says."""


def digest_of(pieces: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for piece in pieces:
        digest.update(piece)
    return digest.hexdigest()


def upload(client: Any, digest: str, pieces: Iterable[bytes]) -> None:
    """It gets its name only once it is whole."""
    draft = keys.blob(f"draft-{os.urandom(8).hex()}")
    client.set(draft, b"", ex=keys.BLOB_LIFE_S)
    try:
        for piece in pieces:
            client.append(draft, piece)
        client.rename(draft, keys.blob(digest))
    finally:
        client.delete(draft)


class BlobCache:
    def __init__(self, client: Any, folder: Path) -> None:
        self._client, self._folder = client, folder
        for path in folder.glob("[!.]*"):
            with contextlib.suppress(FileNotFoundError):  # Another slot is tidying too.
                if time.time() - path.stat().st_mtime > _KEPT_S:
                    path.unlink()

    def path(self, digest: str) -> Path:
        if not re.fullmatch("[0-9a-f]{64}", digest):
            raise BadBlob(digest)
        path = self._folder / digest
        if path.exists():
            with path.open("rb") as file:
                if hashlib.file_digest(file, "sha256").hexdigest() == digest:
                    return path
        write_atomically(path, self._download(digest))
        return path

    def _download(self, digest: str) -> Iterator[bytes]:
        found, at = hashlib.sha256(), 0
        while chunk := self._client.getrange(keys.blob(digest), at, at + _CHUNK - 1):
            found.update(chunk)
            at += len(chunk)
            yield chunk
        if found.hexdigest() != digest:
            raise BadBlob(digest)
