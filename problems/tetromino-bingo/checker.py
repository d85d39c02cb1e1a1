"""Output validator: checker.py INPUT ANSWER FEEDBACK_DIR/ < OUTPUT. Exits 42 or 43.

Compares as `exact` does, but the line may end with " none : N", as the setter's C program
prints it, if N is the number of cards that never win.
"""

# This starts once a case, and importing pathlib would take longer than the check.
# ruff: noqa: PTH123

from __future__ import annotations

import sys

SUFFIX = b" none : "


def trim(text: bytes) -> bytes:
    """Forgives CRLF, spaces at the end of the line and blank lines after it."""
    return text.replace(b"\r\n", b"\n").rstrip(b" \n")


def fault(cards: int, answer: bytes, output: bytes) -> str | None:
    answer = trim(answer)
    counts, suffix, claimed = trim(output).partition(SUFFIX)
    if counts != answer:
        return "The counts differ. / 個数が違います。"
    losers = cards - sum(int(count.partition(b":")[2]) for count in answer.split(b","))
    if suffix and claimed != b"%d" % losers:
        return f"The count after 'none' should be {losers}. / none の後の数は {losers} です。"
    return None


def main(input_path: str, answer_path: str, feedback_dir: str) -> int:
    with open(input_path, "rb") as lines, open(answer_path, "rb") as answer:
        cards = sum(b"/" in line for line in lines)
        reason = fault(cards, answer.read(), sys.stdin.buffer.read())
    if reason is None:
        return 42
    with open(f"{feedback_dir}/judgemessage.txt", "w", encoding="utf-8") as message:
        print(reason, file=message)
    return 43


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:4]))
