"""The `exact` checker, and how a difference is shown."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.core.blob import Blob
from judge.core.problem import Case
from judge.core.text.excerpt import excerpt, mark_difference
from judge.core.text.messages import Message
from judge.grading.checkers.exact import first_difference
from judge.grading.runners.evidence import gather

TEXT = st.text("aA1 \t\n", max_size=12)


def accepts(expected, output):
    return first_difference(Blob.of_text(expected), output.encode()) is None


@pytest.mark.parametrize("output", ["a b\nc", "a b\r\nc\r\n", "a b  \nc \n\n \n"])
def test_forgiven(output):
    assert accepts("a b\nc\n", output)
    assert accepts(output, "a b\nc\n")


@pytest.mark.parametrize(
    "output", ["A b\nc", "a  b\nc", " a b\nc", "\na b\nc", "a b\t\nc", "a b", ""]
)
def test_not_forgiven(output):
    assert not accepts("a b\nc", output)


@given(TEXT, TEXT)
def test_it_agrees_with_the_rule_as_written(expected, output):
    def normal(text):
        return "\n".join(line.rstrip(" ") for line in text.split("\n")).rstrip("\n")

    assert accepts(expected, output) == (normal(expected) == normal(output))


@given(TEXT, TEXT)
def test_marking_keeps_the_text_and_finds_every_difference(expected, output):
    left, right = mark_difference(expected, output)
    assert left.before + left.differing + left.after == expected
    assert right.before + right.differing + right.after == output
    assert (left.differing == right.differing) == accepts(expected, output)


def test_a_difference_deep_in_a_long_output_is_shown():
    lines = [f"line {n}" for n in range(5000)]
    case = Case("0", Blob.of_text(""), Blob.of_text("\n".join(lines)))
    lines[4000] = "slip"
    failure = gather(case, Message(), "\n".join(lines).encode())
    assert (failure.expected, failure.output) == ("[line 4001]\nline 4000", "[line 4001]\nslip")


def test_excerpts_are_cut_between_characters_and_hold_no_controls():
    assert excerpt("あいう".encode(), 7) == "あい[… cut]"
    assert excerpt(b"\x80\xfe\x00\x1b[2J") == "\ufffd\ufffd␀␛[2J"
