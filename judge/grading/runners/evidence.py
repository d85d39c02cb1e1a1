"""The excerpts that explain a failed case."""

from judge.core.problem import Case
from judge.core.results import Failure
from judge.core.text.excerpt import CUT, excerpt, line_mark, printable, shared_start
from judge.core.text.messages import Message
from judge.grading.checkers.exact import first_difference

_SHOWN = 1000
_BEFORE = 40


def gather(case: Case, message: Message, output: bytes = b"", stderr: bytes = b"") -> Failure:
    expected, actual = _around_difference(case, output)
    text = excerpt(case.input.head(_SHOWN + 1), _SHOWN)
    text, expected, actual, said = (
        part.removesuffix("\n") for part in (text, expected, actual, _both_ends(stderr))
    )
    return Failure(message.map(printable), text, expected, actual, said)


def _around_difference(case: Case, output: bytes) -> tuple[str, str]:
    """The starts of both texts, or, where those look the same, the first place that differs."""
    expected, actual = excerpt(case.expected.head(_SHOWN + 1), _SHOWN), excerpt(output, _SHOWN)
    starts = [text.removesuffix(CUT).split() for text in (expected, actual)]
    shared = max(0, min(map(len, starts)) - 1)  # The last word may have been cut.
    is_cut = expected.endswith(CUT) and actual.endswith(CUT)
    if not is_cut or starts[0][:shared] != starts[1][:shared]:
        return expected, actual
    if (difference := first_difference(case.expected, output)) is None:
        return expected, actual
    left, right = difference.expected or b"", difference.output or b""
    start = max(0, shared_start(left, right) - _BEFORE)
    while start and left[start] & 0xC0 == 0x80:  # Inside a UTF-8 character.
        start -= 1
    label = line_mark(difference.line) + ("…" if start else "")
    end = start + _SHOWN + 1
    return label + excerpt(left[start:end], _SHOWN), label + excerpt(right[start:end], _SHOWN)


def _both_ends(stderr: bytes) -> str:
    """The reason for a crash is at the end."""
    if len(stderr) <= 2 * _SHOWN:
        return excerpt(stderr, 2 * _SHOWN)
    tail = stderr[-_SHOWN:].lstrip(bytes(range(0x80, 0xC0)))
    return f"{excerpt(stderr, _SHOWN)}\n{excerpt(tail, _SHOWN)}"
