"""Which inputs a hint may not show, and how much the server remembers of runs."""

import random

import pytest

from judge.authoring.secrecy import is_secret
from judge.core.blob import Blob
from judge.core.problem import Case, Localized, Problem
from judge.event.recent import Recent

HEADER = "quick brown foxes jump over the lazy dog\n"
BORDER = "#" * 60 + "\n"


def numbers(seed, lines, count):
    dice = random.Random(seed)
    return [" ".join(str(dice.randrange(100)) for _ in range(count)) + "\n" for _ in range(lines)]


def problem_of(*hidden):
    blobs = [text if isinstance(text, Blob) else Blob.of_text(text) for text in hidden]
    sample = Case("sample", Blob.of_text(HEADER + "1 1\n"), Blob(), sample=True)
    return Problem("p", Localized(), (sample, *(Case("", blob, Blob()) for blob in blobs)))


ROWS, EDGES = numbers(1, 50, 20), numbers(2, 5000, 2)
PROBLEM = problem_of("7\n", HEADER + BORDER + "".join(ROWS), "".join(EDGES))
FRESH = "".join(numbers(3, 3, 20))


@pytest.mark.parametrize(
    "text",
    [
        "7",
        " 7 \r\n\n",
        ROWS[9],
        ROWS[9][6:24],
        "".join(EDGES[70:73]),
        FRESH + ROWS[9].replace(" ", "  ") + FRESH,
        FRESH + "".join(EDGES[70:80]) + FRESH,
        "".join(numbers(4, 2000, 2) + EDGES[70:100]),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_a_hidden_case_or_a_piece_of_one_is_secret(text):
    assert is_secret(PROBLEM, text)


@pytest.mark.parametrize(
    "text",
    ["77\n", EDGES[70], FRESH, HEADER + FRESH, BORDER + FRESH, "".join(numbers(5, 300, 2))],
    ids=lambda text: repr(text[:12]),
)
def test_what_is_public_or_common_by_chance_is_not(text):
    assert not is_secret(PROBLEM, text)


def test_a_piece_is_found_across_the_chunks_of_a_large_file(tmp_path):
    (path := tmp_path / "case.in").write_text("0" * 3_000_000)
    edge = len(next(Blob.of_file(path).chunks()))
    assert edge < 3_000_000
    path.write_text("0" * (edge - 20) + ROWS[0] + "0" * 99)
    assert is_secret(problem_of(Blob.of_file(path)), FRESH + ROWS[0])


def test_the_oldest_results_are_forgotten_to_make_room():
    recent = Recent(3500)
    for key in "abcaad":
        recent.put(key, key * 1000)
    assert [key for key in "abcd" if recent.get(key)] == ["a", "c", "d"]
