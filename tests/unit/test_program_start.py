"""Which language a file is in, and where a folder's program starts."""

import pytest
from support.languages import LANGUAGES

from judge.core.errors import InputError
from judge.core.program import SourceFile
from judge.spec.event import load_event
from judge.spec.source import make_source


def folder(files, languages=None):
    raw = [SourceFile(path, text.encode()) for path, text in files.items()]
    return make_source("entry", raw, True, languages or list(LANGUAGES.values()))


# Each starts at its first file.
PLAIN = [
    {"solve.c": "int\nmain (void) {}", "add.c": "// See main().\nint domain(int n);"},
    {"solve.cpp": "using ll = long; signed main() {}", "add.cc": "", "add.h": ""},
    {"Solver.java": "  public static void main(String[] a) {}", "Card.java": "class Card {}"},
    {"solver.kt": "fun main() = println(3)", "card.kt": "class Card"},
    {"Solver.cs": "  static async Task<int> Main() {}", "Card.cs": "class Card {}"},
    {"solver.go": "func main() {}", "card.go": "func add() {}"},
    {"solver.rs": "mod card;\nfn main() {}", "card.rs": "fn main() {}"},
    {"Solver.hs": "import Card\nmain = print n", "Card.hs": "mainly = 3"},
    {"solver.ml": "open Deck\nlet () = Card.show ()", "card.ml": "", "deck.ml": ""},
    {"solver.py": "import sys, card", "card.py": "if __name__ == '__main__': pass"},
    {"solver.py": "from parts import a", "parts/__init__.py": "from . import b", "parts/a.py": ""}
    | {"parts/b.py": ""},
    {"solver.py": "import card", "card.py": "", "test_solver.py": "import solver"},
    {"解答.py": "import 札", "札.py": ""},
    {"main.py": "", "other.py": "import main"},
    {"solver.rb": "require_relative 'lib/card'", "lib/card.rb": "# require 'solver'"},
    {"solver.js": "require('./lib')", "lib/index.js": "require('./a-b.js')", "lib/a-b.js": ""},
    {"solver.ts": 'import {\n  n,\n} from "./card";', "card.ts": ""},
    {"solver.pl": 'use Deck;\nrequire "./card.pl";', "card.pl": "", "Deck.pm": ""},
    {"solver.php": "<?php require_once __DIR__ . '/card.php';", "card.php": ""},
    {"solver.lua": 'local card = require "card"', "card.lua": ""},
    {"solver.sh": '. "$(dirname "$0")/card.sh"', "card.sh": ""},
    {"solver.exs": 'Code.require_file("card.ex", __DIR__)', "card.ex": ""},
    {"solver.scm": "(use-modules (card))", "card.scm": ""},
]


@pytest.mark.parametrize("files", PLAIN, ids=lambda files: "+".join(files))
def test_a_plain_start_is_found(files):
    source = folder(files)
    assert (source.entry, source.refusal) == (next(iter(files)), "")
    # A worker is told only of the program's own language.
    assert folder(files, source.languages) == source


@pytest.mark.parametrize(
    ("files", "named"),
    [
        ({"a.c": "int main() {}", "b.c": "int main() {}", "add.c": ""}, "`a.c` or `b.c`;"),
        ({"a.py": "import card", "b.py": "import card", "card.py": ""}, "`a.py` or `b.py`;"),
        ({"a.py": "import b", "b.py": "import a"}, "`a.py` or `b.py`;"),
        ({"a.c": "int main() {}", "gen.py": "import a"}, "`a.c` or `gen.py`;"),
        ({"main.py": "", "main.rb": "", "a.py": ""}, "at `main.py` or `main.rb`;"),
        ({f"{n}.py": "" for n in range(9)}, "`3.py`, `4.py` or 4 more;"),
        ({"notes.txt": ""}, "no file in this folder has a language's suffix"),
    ],
)
def test_an_unclear_start_is_refused_with_its_candidates(files, named):
    assert named in str(folder(files).refusal)


@pytest.mark.parametrize(
    ("name", "text", "language"),
    [
        ("a.py", "#!/usr/bin/env pypy3", "pypy"),
        ("a.py3", "#! /opt/pypy/bin/pypy3.10 -u\r\n", "pypy"),
        ("a.py", "\ufeff#!/usr/bin/env -S pypy -u", "pypy"),
        ("a.py", "#!/opt/pypy/bin/python3", "python"),
        ("a.py", "\n#!/usr/bin/env pypy3", "python"),
        ("a.py", "#!/usr/bin/env pypy3\n# judge: language python", "python"),
        ("a.rb", "#!/usr/bin/env pypy3", "ruby"),
        ("a.py3", "", "python"),
        ("a.c", "", "c"),
        *((f"a.{suffix}", "", "cpp") for suffix in ("cc", "cpp", "cxx", "c++", "C")),
    ],
)
def test_a_suffix_and_a_first_line_pick_the_language(name, text, language):
    file = SourceFile(name, text.encode())
    assert make_source(name, [file], False, list(LANGUAGES.values())).language.id == language


def test_a_bad_pattern_is_explained(tmp_path):
    (tmp_path / "event.yaml").write_text("languages:\n  c: {main: 'main('}\n")
    with pytest.raises(InputError, match=r"(?s)event.yaml:2.*not a regular expression"):
        load_event(tmp_path)


@pytest.mark.parametrize("space", ["\u00a0", "\u3000"])
def test_a_wide_space_does_not_hide_a_comment(space):
    source = folder({"a.py": f"# expect:{space}WA\n# judge:{space}language{space}pypy"})
    assert (source.declared, source.language.id) == (("WA",), "pypy")


def test_a_very_long_command_is_refused_unread(event):
    event.write("event.yaml", f"languages:\n  c:\n    build: {'x' * 10_001}\n")
    with pytest.raises(InputError, match=r"event.yaml:3: .*over 10,000"):
        load_event(event.root)
