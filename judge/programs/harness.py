"""Giving a compiled program a `main` that calls one of its functions."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from judge.core.program import Call, Language


def with_harness(
    files: Mapping[str, bytes], entry: str, language: Language, call: Call
) -> dict[str, bytes]:
    """The files to build. No line of the author's moves, so a compiler's messages stay true."""
    if not (harness := language.harness):
        return dict(files)
    folder, edited = PurePosixPath(entry).parent, dict(files)
    for name in files:
        path = PurePosixPath(name)
        if name == entry or (path.parent == folder and path.suffix in language.suffixes):
            for pattern, text in harness.edits:
                edited[name] = re.sub(pattern.encode(), text.encode(), edited[name], flags=re.M)
    code = harness.code.replace("{function}", call.function).replace("{io}", call.io).encode()
    if harness.file:
        return edited | {str(folder / harness.file): code}
    return edited | {entry: edited[entry] + b"\n\n" + code}
