"""Whether showing an input would give away a hidden case, or a piece of one.

Texts are compared without their white space, so another spacing hides nothing.
"""

import zlib
from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence

from judge.core.blob import Blob
from judge.core.problem import Problem

_SPACE = b" \t\r\n"
# Anything shorter, such as `1 2`, is somewhere in every large case.
_SHORTEST_PIECE = 8
# Lines that compress to less, given the samples, can be in a hidden case by chance or by format.
_TELLING_BYTES = 18
_MOST_RUNS, _LONGEST_RUN = 256, 256
_DICTIONARY_BYTES = 32768


def is_secret(problem: Problem, text: str) -> bool:
    """If it is a hidden case, lies inside one, or shares telling lines with one."""
    lines = [squeezed for line in text.encode().split(b"\n") if (squeezed := _squeezed(line))]
    whole = b"".join(lines)
    samples = (
        _squeezed(case.input.head(_DICTIONARY_BYTES)) for case in problem.cases if case.sample
    )
    pieces = set(_telling_runs(lines, b"".join(samples)[:_DICTIONARY_BYTES]))
    if len(whole) >= _SHORTEST_PIECE:
        pieces.add(whole)
    hidden = (case.input for case in problem.cases if not case.sample)
    return any(_reveals(case, whole, pieces) for case in hidden)


def _squeezed(data: bytes) -> bytes:
    return data.translate(None, _SPACE)


def _telling_runs(lines: Sequence[bytes], public: bytes) -> Iterator[bytes]:
    """From each line, or from lines spread over a long input, the shortest run that is telling."""

    def is_telling(run: bytes) -> bool:
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS, zdict=public)
        return len(packer.compress(run) + packer.flush()) >= _TELLING_BYTES

    for start in range(0, len(lines), 1 + len(lines) // _MOST_RUNS):
        ends = range(start + 1, min(start + _LONGEST_RUN, len(lines)) + 1)
        found = bisect_left(ends, True, key=lambda end: is_telling(b"".join(lines[start:end])))
        if found < len(ends):
            yield b"".join(lines[start : ends[found]])


def _reveals(case: Blob, whole: bytes, pieces: Collection[bytes]) -> bool:
    """A case may be too large to hold, so it is read through a window."""
    overlap, window, size = len(whole) + 1, b"", 0
    for chunk in map(_squeezed, case.chunks()):
        window, size = window[-overlap:] + chunk, size + len(chunk)
        if any(piece in window for piece in pieces):
            return True
    return size == len(whole) and window == whole
