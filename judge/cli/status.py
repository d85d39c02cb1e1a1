"""Exit statuses, which scripts rely on."""

from enum import IntEnum


class Status(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    JUDGE_FAULT = 3
    INTERRUPTED = 130
