"""Splitting a `lines` program's output into its answers."""

from hypothesis import given
from hypothesis import strategies as st

from judge.grading.runners.scheduler import split_answers


@given(st.lists(st.text("ab \r", max_size=3), min_size=1, max_size=6), st.integers(0, 2))
def test_answers_split_back_into_their_lines(answers, padding):
    lines = [f"{answer}\n".encode() for answer in answers]
    output = b"".join(lines)
    assert split_answers(output + b"\n" * padding, len(lines)) == lines
    assert split_answers(output + b"x", len(lines)) is None
    assert split_answers(output, len(lines) + 1) is None
