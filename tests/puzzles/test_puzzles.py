"""The puzzles that ship with the judge. Their programs run here directly, without the judge."""

import runpy
import subprocess
import sys
from functools import cache
from itertools import product

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, need, shared_data

CARD, ANY_SUIT, BINGO = SLUGS = ("card-game", "card-game-any-suit", "tetromino-bingo")
REFERENCES = [
    *product([CARD, ANY_SUIT], ["reference/depth_first.py", "reference/patterns.py"]),
    *product([BINGO], ["reference/flood_fill.py", "reference/merge.py"]),
]
# Each pattern of sizes has its own score: 8, 6-2, 5-3, 4-4, 4-2-2, 3-3-2 and 2-2-2-2.
SCORES = {"49", "26", "20", "18", "11", "9", "4"}
NO_WINS = "I:0,L:0,O:0,S:0,T:0"

properties = settings(derandomize=True, deadline=None, max_examples=60)
seeds = st.integers(0, 2**32)


def path(slug, name):
    return ROOT / "problems" / slug / name


def example(slug, name):
    return ROOT / "submissions" / slug / name


@cache
def load(program):
    return runpy.run_path(str(program))


def run(program, *args, stdin=b""):
    command = [sys.executable, "-I", "-S", program, *map(str, args)]
    return subprocess.run(command, input=stdin, capture_output=True, check=False)


@cache
def problem(slug):
    return yaml.safe_load(path(slug, "problem.yaml").read_bytes())


def text_of(slug, case):
    return case["input"] + "\n" if "input" in case else path(slug, case["input_file"]).read_text()


@cache
def cases(slug):
    """Each case's input and expected answer, by name."""
    return {c["name"]: (text_of(slug, c), c["expected"]) for c in problem(slug)["cases"]}


def samples(slug):
    return [case["name"] for case in problem(slug)["cases"] if case.get("sample")]


def hidden(slug):
    return [case for name, case in cases(slug).items() if name not in samples(slug)]


def solve(program, text):
    return load(program)["solve"](iter(text.splitlines()) if "/" in text else text.strip())


def reference_answers(slug, text):
    return {solve(path(slug, name), text) for name in problem(slug)["references"]}


def generate(slug, seed, size):
    return "".join(load(path(slug, "generator.py"))["generate"](seed, size))


def fault(slug, text):
    return load(path(slug, "validator.py"))["fault"](text)


@pytest.fixture
def e27():
    hands = shared_data("doukaku/e27.in").read_text().splitlines(keepends=True)
    answers = shared_data("doukaku/e27.out").read_text().splitlines()
    assert len(hands) == 71
    return list(zip(hands, answers, strict=True))


# References


def test_card_references_give_the_setters_answers(e27):
    for hand, answer in e27:
        assert reference_answers(CARD, hand) == {answer}, hand


def test_card_samples_are_the_setters_cases(e27):
    assert samples(CARD) == [str(n) for n in range(71)]
    assert [cases(CARD)[name] for name in samples(CARD)] == e27


@pytest.mark.parametrize(
    "program", [example(CARD, "any_suit.py"), path(ANY_SUIT, "reference/patterns.py")]
)
def test_the_any_suit_reading_fails_19_of_the_setters_cases(e27, program):
    assert sum(solve(program, hand) != answer for hand, answer in e27) == 19


@pytest.mark.parametrize("size", [40, 4000])
def test_bingo_references_match_independent_answers(size):
    text = shared_data(f"bingo/{size}.in").read_text()
    assert reference_answers(BINGO, text) == {shared_data(f"bingo/{size}.out").read_text().strip()}


@pytest.mark.parametrize(("slug", "name"), REFERENCES)
def test_references_give_every_expected_answer(slug, name):
    assert name in problem(slug)["references"]
    for case, (text, expected) in cases(slug).items():
        assert solve(path(slug, name), text) == expected, case


@pytest.mark.parametrize(("slug", "name"), REFERENCES)
def test_references_run_as_programs(slug, name):
    texts, answers = zip(*(cases(slug)[sample] for sample in samples(slug)), strict=True)
    result = run(path(slug, name), stdin="".join(texts).encode())
    assert (result.returncode, result.stdout.decode().splitlines()) == (0, list(answers))


@pytest.mark.parametrize("slug", [CARD, ANY_SUIT])
@properties
@given(seed=seeds, size=st.integers(8, 11))
def test_card_references_agree(slug, seed, size):
    assert len(reference_answers(slug, generate(slug, seed, size))) == 1


@properties
@given(seed=seeds, size=st.integers(1, 40))
def test_bingo_references_agree(seed, size):
    assert len(reference_answers(BINGO, generate(BINGO, seed, size))) == 1


# Generators and validators


@pytest.mark.parametrize("slug", SLUGS)
@properties
@given(seed=seeds, size=st.integers(8, 24))
def test_generated_inputs_are_valid_and_of_the_size_asked(slug, seed, size):
    text = generate(slug, seed, size)
    assert fault(slug, text) is None
    assert len(text.splitlines()[1:] if slug == BINGO else text.split(",")) == size


@pytest.mark.parametrize("slug", SLUGS)
def test_a_generator_depends_only_on_its_arguments(slug):
    printed = run(path(slug, "generator.py"), 5, 12).stdout
    assert printed.decode() == generate(slug, 5, 12) != generate(slug, 6, 12)
    assert run(path(slug, "validator.py"), stdin=printed).returncode == 42


@pytest.mark.parametrize(("slug", "size"), [(CARD, 7), (CARD, 25), (ANY_SUIT, 7), (BINGO, 0)])
def test_a_generator_refuses_a_size_that_would_be_invalid(slug, size):
    result = run(path(slug, "generator.py"), 1, size)
    assert (result.returncode, result.stdout) == (1, b"")
    assert b"SIZE" in result.stderr


@pytest.mark.parametrize(("slug", "size"), [(CARD, 8), (CARD, 24), (ANY_SUIT, 8)])
def test_most_generated_hands_split_but_not_all(slug, size):
    reference = path(slug, "reference/depth_first.py")
    answers = [solve(reference, generate(slug, seed, size)) for seed in range(60)]
    assert 0 < answers.count("-") < 20


@pytest.mark.parametrize("slug", SLUGS)
def test_cases_are_valid_and_distinct(slug):
    texts = [text for text, _ in cases(slug).values()]
    assert [fault(slug, text) for text in texts] == [None] * len(texts)
    assert len(set(texts)) == len(problem(slug)["cases"])


HAND = b"A1,A2,A3,A4,B3,C3,D5,E5\n"
BROKEN_HANDS = {
    "empty": (b"", "one line"),
    "no newline": (HAND.strip(), "one line"),
    "two lines": (HAND * 2, "one line"),
    "seven cards": (HAND[3:], "not 7"),
    "25 cards": (",".join(map("".join, product("ABCDE", "12345"))).encode() + b"\n", "not 25"),
    "repeat": (HAND.replace(b"E5", b"A1"), "A1 appears"),
    "suit H": (HAND.replace(b"E5", b"H5"), "'H5'"),
    "rank 0": (HAND.replace(b"E5", b"E0"), "'E0'"),
    "rank 10": (HAND.replace(b"E5", b"E10"), "'E10'"),
    "not UTF-8": (HAND.replace(b"E5", b"\xff5"), "not a card"),
}
CALLS = ",".join(map(str, range(1, 100))).encode() + b"\n"
GRID = b"1,2,3,4,5/6,7,8,9,10/11,12,13,14,15/16,17,18,19,20/21,22,23,24,25\n"
BROKEN_GAMES = {
    "no newline": (CALLS + GRID.strip(), "newline"),
    "no cards": (CALLS, "at least one"),
    "missing call": (CALLS[2:] + GRID, "line 1"),
    "repeated call": (b"7," + CALLS + GRID, "line 1"),
    "blank line": (CALLS + GRID + b"\n", "line 3"),
    "ragged rows": (CALLS + GRID.replace(b"5/6,", b"5,6/"), "5 rows of 5"),
    "repeat": (CALLS + GRID.replace(b"25", b"24"), "25 distinct"),
    "too large": (CALLS + GRID.replace(b"25", b"100"), "25 distinct"),
    "not UTF-8": (CALLS + GRID.replace(b"25", b"\xff"), "25 distinct"),
}


@pytest.mark.parametrize(
    ("slug", "text", "reason"),
    [
        pytest.param(slug, text, reason, id=f"{slug}: {name}")
        for slug, broken in zip(SLUGS, [BROKEN_HANDS, BROKEN_HANDS, BROKEN_GAMES], strict=True)
        for name, (text, reason) in broken.items()
    ],
)
def test_validators_refuse_broken_inputs(slug, text, reason):
    result = run(path(slug, "validator.py"), stdin=text)
    assert result.returncode == 43
    assert reason in result.stderr.decode()


# What the cases cover


@pytest.mark.parametrize("slug", [CARD, ANY_SUIT])
def test_hidden_hands_have_eight_cards_and_cover_every_size_pattern(slug):
    assert {hand.count(",") + 1 for hand, _ in hidden(slug)} == {8}
    assert {answer for _, answer in hidden(slug)} == SCORES | {"-"}


def best_score(cards, *moves):
    """The card game, with the ways to reach a strip's next card left open."""
    if not cards:
        return 0
    best = float("-inf")
    for first, move in product(cards, moves):
        strip = [first]
        while (card := move(strip[-1])) in cards and card not in strip:
            strip.append(card)
            if min(cards) in strip:
                best = max(best, (len(strip) - 1) ** 2 + best_score(cards - set(strip), *moves))
    return best


def next_rank(card):
    return card + 1 if card % 9 < 8 else None


def next_suit(card):
    return card + 9


@pytest.mark.parametrize(
    ("moves", "passes"),
    [
        pytest.param((next_rank, next_suit), True, id="the rules"),
        pytest.param((lambda c: c + 1, next_suit), False, id="B1 follows A9"),
        pytest.param((lambda c: c - c % 9 + (c + 1) % 9, next_suit), False, id="A1 follows A9"),
        pytest.param((next_rank, lambda c: (c + 9) % 63), False, id="A1 follows G1"),
    ],
)
def test_hidden_hands_catch_wrapping_at_each_edge(moves, passes):
    def answer(hand):
        cards = {"ABCDEFG".index(s) * 9 + int(r) - 1 for s, r in hand.strip().split(",")}
        score = best_score(cards, *moves)
        return str(score) if score > 0 else "-"

    assert all(answer(hand) == expected for hand, expected in hidden(CARD)) == passes


def test_hidden_hands_make_the_greedy_choice_lose_in_both_ways():
    greedy = example(CARD, "isolated_first.py")
    wrong = {got for hand, answer in hidden(CARD) if (got := solve(greedy, hand)) != answer}
    assert "-" in wrong
    assert wrong & SCORES


def histories(text, neighbours):
    """For each card, the just-marked cell's group at each of its 25 marks. Cells are 0 to 24."""
    calls, *cards = text.splitlines()
    for card in cards:
        numbers = card.replace("/", ",").split(",")
        groups, history = [], []
        for cell in (numbers.index(call) for call in calls.split(",") if call in numbers):
            joined = [group for group in groups if any(neighbours(cell, c) for c in group)]
            history.append({cell}.union(*joined))
            groups = [group for group in groups if group not in joined] + history[-1:]
        yield history


def gaps(a, b):
    return abs(a // 5 - b // 5), abs(a % 5 - b % 5)


def share_an_edge(a, b):
    return sum(gaps(a, b)) == 1


def wins(text, neighbours=share_an_edge):
    """Each card's winning group, or None."""
    return [next((g for g in h if len(g) == 4), None) for h in histories(text, neighbours)]


def orientations(text):
    def at_origin(group):
        top, left = min(group) // 5, min(cell % 5 for cell in group)
        return frozenset(cell - top * 5 - left for cell in group)

    return {at_origin(group) for group in wins(text) if group}


def test_each_of_the_19_orientations_has_its_own_case():
    found = [orientations(text) for name, (text, _) in cases(BINGO).items() if "shape-" in name]
    assert [len(one) for one in found] == [1] * 19
    assert len(set().union(*found)) == 19


def test_the_bingo_sample_lacks_an_orientation():
    assert samples(BINGO) == ["40-cards"]
    sample, expected = cases(BINGO)["40-cards"]
    assert len(orientations(sample)) < 19
    incomplete = example(BINGO, "lookup_missing_one.py")
    assert solve(incomplete, sample) == expected
    assert any(solve(incomplete, text) != answer for text, answer in hidden(BINGO))


@pytest.mark.parametrize(("seed", "size"), [(2, 40), (3, 4000)])
def test_the_random_bingo_cases_come_from_the_generator(seed, size):
    assert cases(BINGO)[f"{size}-cards"][0].splitlines() == generate(BINGO, seed, size).splitlines()


@pytest.mark.parametrize(
    ("name", "winner"), [("jump-to-five", False), ("jump-to-five-then-win", True)]
)
def test_a_group_jumps_to_five_before_any_has_four(name, winner):
    [history] = histories(cases(BINGO)[name][0], share_an_edge)
    sizes = [len(group) for group in history if len(group) >= 4]
    assert (sizes[0], 4 in sizes) == (5, winner)


def test_one_bingo_case_has_no_winner():
    text, expected = cases(BINGO)["no-winner"]
    assert (wins(text), expected) == ([None] * 5, NO_WINS)


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("row-ends-are-not-neighbours", lambda a, b: abs(a - b) == 1),
        ("row-ends-are-not-neighbours", lambda a, b: gaps(a, b) == (0, 4)),
        ("column-ends-are-not-neighbours", lambda a, b: gaps(a, b) == (4, 0)),
        ("diagonals-are-not-neighbours", lambda a, b: gaps(a, b) == (1, 1)),
    ],
)
def test_false_neighbours_change_the_winning_groups(name, mistake):
    text, _ = cases(BINGO)[name]
    assert wins(text, lambda a, b: share_an_edge(a, b) or mistake(a, b)) != wins(text)


# The bingo checker

COUNTS = b"I:1,L:0,O:0,S:0,T:1"


def check(folder, output, text=CALLS + GRID * 5, answer=COUNTS + b"\n"):
    """The checker's exit status and message. By default, three of five cards never win."""
    (folder / "case.in").write_bytes(text)
    (folder / "case.ans").write_bytes(answer)
    arguments = folder / "case.in", folder / "case.ans", f"{folder}/"
    result = run(path(BINGO, "checker.py"), *arguments, stdin=output)
    message = folder / "judgemessage.txt"
    return result.returncode, message.read_text() if message.exists() else ""


@pytest.mark.parametrize(
    "ending", [b"", b"\n", b"\r\n", b"  \n \r\n\n", b" none : 3", b" none : 3 \r\n\n"]
)
def test_the_checker_accepts(tmp_path, ending):
    assert check(tmp_path, COUNTS + ending) == (42, "")


@pytest.mark.parametrize(
    ("output", "reason"),
    [
        (b"", "counts differ"),
        (NO_WINS.encode(), "counts differ"),
        (NO_WINS.encode() + b" none : 3", "counts differ"),
        (COUNTS.lower(), "counts differ"),
        (b" " + COUNTS, "counts differ"),
        (b"\n" + COUNTS, "counts differ"),
        (COUNTS + b"\nmore", "counts differ"),
        (COUNTS + b"\n none : 3", "counts differ"),
        (COUNTS + b" none : ", "counts differ"),
        (COUNTS + b" none : 4", "should be 3"),
        (COUNTS + b" none : 03", "should be 3"),
        (COUNTS + b" none : 3\nmore", "should be 3"),
        pytest.param(COUNTS + b" none : " + b"9" * 10_000, "should be 3", id="a huge count"),
        pytest.param(bytes(range(255, -1, -1)) * 4096, "counts differ", id="any bytes"),
    ],
)
def test_the_checker_refuses_and_says_why_briefly(tmp_path, output, reason):
    status, message = check(tmp_path, output)
    assert status == 43
    assert reason in message
    assert len(message) < 500


def test_the_checker_accepts_the_c_examples_suffix(tmp_path):
    need("gcc")
    program, sample = tmp_path / "flood_fill", path(BINGO, "cases/40-cards.in")
    subprocess.run(["gcc", "-o", program, example(BINGO, "flood_fill.c")], check=True)
    output = subprocess.check_output([program, sample])
    text, expected = cases(BINGO)["40-cards"]
    assert output.decode() == f"{expected} none : {wins(text).count(None)}"
    assert check(tmp_path, output, text.encode(), expected.encode()) == (42, "")
