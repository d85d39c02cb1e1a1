"""The `tokens` and `unordered` checkers, interactors, and groups."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SUM, shared_data, verdicts

from judge.core.problem import TokensChecker
from judge.core.results import ACCEPTED
from judge.grading.checkers.tokens import check_tokens, check_unordered
from judge.spec.problem_schema import TokensSchema

CLOSE = TokensChecker(float_absolute_tolerance=0.5, float_relative_tolerance=0.5)


def test_tokens_agrees_with_the_icpc_default_validator():
    folders = [path for path in shared_data("default-validator").iterdir() if path.is_dir()]
    assert len(folders) == 24
    for folder in folders:
        words = iter(
            (folder / "args.txt").read_text().split() if (folder / "args.txt").exists() else ()
        )
        flags = {word: next(words) if "tolerance" in word else True for word in words}
        sides = ((folder / name).read_bytes() for name in ("judge.ans", "user.out"))
        ruling = check_tokens(TokensSchema(**flags).checker(), *sides)
        assert (42 if ruling == ACCEPTED else 43) == int(
            (folder / "expected_exit_code.txt").read_text()
        ), folder


@pytest.mark.parametrize("output", [b"nan", b"inf", b"1e999", b"1_0", b"0xa", b"", b"10 10"])
def test_only_a_finite_plain_number_is_close(output):
    assert check_tokens(CLOSE, b"10", b"+1.1e1") == ACCEPTED
    assert check_tokens(CLOSE, b"10", output).verdict == "WA"


@given(
    st.lists(st.text("aB1.", min_size=1, max_size=3), max_size=5),
    st.sampled_from([" ", "\r\n", "\t "]),
)
def test_tokens_ignores_spacing_and_case_unless_told(words, gap):
    expected, output = " ".join(words).encode(), gap.join(words).swapcase().encode()
    assert check_tokens(TokensChecker(), expected, output) == ACCEPTED
    assert check_tokens(TokensChecker(), expected, output + b" x").verdict == "WA"
    strict = TokensChecker(case_sensitive=True, space_change_sensitive=True)
    assert (check_tokens(strict, expected, output) == ACCEPTED) == (expected == output)
    loose = replace(strict, space_change_sensitive=False)
    assert (check_tokens(loose, expected, output) == ACCEPTED) == (
        expected.split() == output.split()
    )


ITEMS = st.lists(st.sampled_from(["a", "A", "b", "あ"]), max_size=4)


@given(ITEMS, ITEMS, st.sampled_from([",", "\n", "; "]))
def test_unordered_compares_multisets(wanted, got, separator):
    sides = (separator.join(wanted).encode(), (separator.join(got) + "\r\n").encode())
    assert (check_unordered(separator, *sides) == ACCEPTED) == (sorted(wanted) == sorted(got))


@pytest.mark.parametrize(
    "checker", [{"tokens": {"float_tolerance": "1e-6"}}, {"unordered": {"separator": " "}}]
)
def test_a_problem_picks_its_checker(event, checker):
    output = "0.3000001 1" if "tokens" in checker else "1 0.3"
    event.problem([("", "0.3 1"), ("", "0.4 1")], checker=checker)
    assert verdicts(event.test("a.py", f"print({output!r})")) == ["AC", "WA"]


INTERACTOR = """
read secret < "$1"
while read guess; do
    [ "$guess" = "$secret" ] && { echo right; exit 42; }
    [ "$guess" = break ] && exit 1
    [ "$guess" -ge 0 ] || { echo "bad guess" > "$3judgemessage.txt"; exit 43; }
    echo wrong
done
exit 43
"""
PLAYERS = {
    "counts up": ('for n in 0 1 2 3; do echo $n; read a; [ "$a" = right ] && exit; done', "AC", 2),
    "gives up": ("echo 0; read a", "WA", 2),
    "rejected, then crashes": ("echo -1; read a || kill -SEGV $$", "WA", 50),
    "rejected, then spins": ("echo -1; until read a; do :; done", "WA", 50),
    "crashes before its first guess": ("kill -SEGV $$", "RTE", 50),
    "waits for ever": ("read a", "TLE", 1),
    "breaks the interactor": ("echo break; read a", "JE", 1),
    "looks for the input": ("cat case.in; echo; read a", "WA", 1),
}


@pytest.mark.parametrize("player", PLAYERS)
def test_what_goes_wrong_first_decides_an_interaction(event, player):
    source, verdict, repeats = PLAYERS[player]
    event.problem(
        [{"input": "2"} for _ in range(repeats)], interactor="i.sh", limits={"time": "50ms"}
    )
    event.write("problems/sum/i.sh", INTERACTOR)
    assert verdicts(event.test("a.sh", source, "--jobs", 8)) == [verdict] * repeats


def test_groups_give_points_on_the_site(event):
    pairs = [("1 2", "3", "small"), ("2 1", "3", "large"), ("5 5", "10", "large")]
    cases = [dict(zip(("input", "expected", "group"), case, strict=True)) for case in pairs]
    event.problem(cases, groups={"small": 30, "large": 70})
    event.write("event.yaml", "scoring: points")
    event.write("submissions/sum/three.py", "print(3)")
    event.write("submissions/sum/adds.py", SUM)
    event.judge("publish", "site", status=0)
    rows = (event.root / "site/standings.csv").read_text().splitlines()
    assert [row.split(",")[:4] for row in rows[1:]] == [
        ["1", '"adds"', "1", "100.0"],
        ["2", '"three"', "0", "30.0"],
    ]
    page = next(event.root.glob("site/problems/sum/by-three*")).read_text()
    assert ">30/30<" in page
    assert ">0/70<" in page
