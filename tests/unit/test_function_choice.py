"""Which function a source's text points to."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.languages import LANGUAGES

from judge.core.program import Call, SourceFile
from judge.programs.harness import with_harness
from judge.spec.function import candidates, may_read_input, requested_function
from judge.spec.source import make_source

CALLABLE = [language for language in LANGUAGES.values() if language.can_call]


def source(suffix, text):
    name = f"a.{suffix}"
    return make_source(name, [SourceFile(name, text.encode())], False, list(LANGUAGES.values()))


@pytest.mark.parametrize(
    ("suffix", "text", "names"),
    [
        ("py", "def calc(cells): pass\ndef solve( src ): pass", ["solve"]),
        ("py", "def solve(\n    src: str,\n) -> str: pass", ["solve"]),
        ("py", "def solve(): pass\ndef calc(a, b): pass", []),
        ("py", "class A:\n  def solve(self): pass", []),
        ("py", "# A comment\rdef solve(src): pass\r", ["solve"]),
        ("py", "# def solve(src): pass", []),
        ("py", "def f(s): pass\ndef g(s): pass\ndef test_f():\n  assert f('a')", ["f"]),
        ("py", "def f(s): pass\nprint(f('a'))", ["f"]),
        ("py", "def f(s): pass\nprint(f(input()))", []),
        ("py", "def step(s): return step(s)\ndef whole(s):\n  step(whole(s))", ["whole"]),
        ("py", "def one(s): pass\ndef other(s): pass", ["one", "other"]),
        ("rb", "def 解く(入力)\nend\ndef test(a, b)\n  解く(a)\nend", ["解く"]),
        ("py", "def parse(s): pass\ndef solve(s):  # for every test\n  parse(s)", ["solve"]),
        ("py", "def solve(s): pass\ndef mark(x): pass\ndef test(a, b):\n  mark(a)", ["solve"]),
        ("js", "function digits(s) {}\nfunction solve(s) {\n  /x/.test(digits(s))\n}", ["solve"]),
        ("rb", "def shortest(s) = 1\ndef test(a, b)\n  shortest(a)\nend", ["shortest"]),
        ("rb", "def solve src\nend", ["solve"]),
        ("rb", "def solve\nend\ndef calc(n, m)\nend", []),
        ("rb", "def go(s) = 1\nDATA.each do |l|\n  actual = go(l)\nend", ["go"]),
        ("js", "let resolve = function(input) {}", ["resolve"]),
        ("js", "new Promise((resolve) => {\n  function solve(x) {}\n})", []),
        ("ts", "const solve: (s: string) => string = s => s", ["solve"]),
        ("c", "char *\nsolve(const char *src)\n{", ["solve"]),
        (
            "c",
            "void run(char *a, char *b);\nvoid test(char *a, char *b)\n{\n  run(a, b);\n}",
            ["run"],
        ),
        ("c", "void solve(int n) {}", []),
        ("cpp", "auto solve(const std::string& src) -> std::string {", ["solve"]),
        ("cpp", "void solve() {}\nvoid calc(string s) {}\nint resolve(vector<int> v) {}", []),
        ("java", "  public static String solve(final String src) {", ["solve"]),
        ("java", "  static void solve(Scanner in) {", []),
        ("rs", "pub fn solve<'a>(src: &'a str) -> &'a str {", ["solve"]),
        ("rs", "fn solve(src: String) -> usize {", ["solve"]),
        (
            "go",
            "func solveSlow(s string) string {}\nfunc runTest() {\n\tsolveSlow(a)\n}",
            ["solveSlow"],
        ),
        ("hs", "answer :: String -> Int\ntest a b = print (answer a == b)", ["answer"]),
        ("hs", "solve = reverse", ["solve"]),
        ("pl", "sub solve { }", []),
    ],
)
def test_candidates(suffix, text, names):
    assert candidates(source(suffix, text)) == names


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("# judge: function\nfrom lib import solve\ndef calc(x): pass", "solve"),
        ("# judge: function\ndef calc(x): pass", "calc"),
        ("# Judge: Function `go()`\ndef go(x): pass\ndef solve(x): pass", "go"),
        ("# judge: function please\ndef solve(x): pass", "solve"),
        ("# judge: function is what I want\ndef solve(x): return x is None", "solve"),
        ("# judge: function mode\ndef solve(x):\n  mode = 2", "solve"),
        ("# judge: function go\nfrom lib import go, solve", "go"),
        ("# judge: function absent", "absent"),
        ("# judge: function を使う\ndef calc(x): pass", "calc"),
        ("# judge: function 解く\ndef 解く(x): pass\ndef solve(x): pass", "解く"),
    ],
)
def test_the_comment_names_a_function_and_a_remark_does_not(text, name):
    assert requested_function(source("py", text)) == name


@pytest.mark.parametrize(
    ("text", "declared"),
    [
        ("# Expect: wa or tle", ("WA", "TLE")),
        ("# expect: the sum", ()),
        ("# expect: WA, as", ("WA",)),
    ],
)
def test_verdicts_are_expected_in_any_letter_case(text, declared):
    assert source("py", text).declared == declared


@pytest.mark.parametrize("language", CALLABLE, ids=lambda language: language.id)
def test_the_lines_to_add_are_a_function_that_is_found(language):
    suffix = language.suffixes[0][1:]
    example = source(suffix, language.function_example)
    assert (candidates(example), may_read_input(example)) == (["solve"], False)
    assert may_read_input(source(suffix, language.self_test))


@pytest.mark.parametrize(
    ("suffix", "text", "reads"),
    [
        ("py", "read = input\n", True),
        ("py", "from sys import stdin\nstdin.read()", True),
        ("py", "def solve(input):\n  return input  # not sys.stdin", False),
        ("py", '"No input (stdin) is needed."', False),
        ("rb", "DATA.gets # gets a row", False),
        ("c", "int x; // not from stdin", False),
    ],
)
def test_only_code_counts_as_reading_input(suffix, text, reads):
    assert may_read_input(source(suffix, text)) == reads


PIECES = ["main", "(", ")", "\n", " ", "fn ", "func ", "package ", "module ", "pub ", "solve", "#"]


@given(st.sampled_from(CALLABLE), st.lists(st.sampled_from(PIECES)).map("".join))
def test_a_harness_moves_no_line(language, text):
    entry = "main" + language.suffixes[0]
    built = with_harness({entry: f"{text}\nLAST".encode()}, entry, language, Call("solve", "lines"))
    assert built[entry].split(b"\n").index(b"LAST") == text.count("\n") + 1
