"""Filling in a starter, and text that is hard to put in one."""

import re

from judge.core.blob import Blob
from judge.core.problem import Case, JudgingSpec, Localized, Problem

# What replaces the string TODO to give `src|src`. A tuple also says what else it replaces.
SOLUTIONS = {
    "bash": ('echo "TODO"', 'printf %s "$src|$src"'),
    "c": '"%s|%s", src, src',
    "clojure": '(str src "|" src)',
    "d": 'src ~ "|" ~ src',
    "elixir": 'src <> "|" <> src',
    "erlang": 'Src ++ "|" ++ Src',
    "fortran": 'src//"|"//src',
    "haskell": 'src ++ "|" ++ src',
    "julia": 'src * "|" * src',
    "lisp": '(concatenate \'string src "|" src)',
    "lua": 'src .. "|" .. src',
    "nim": 'src & "|" & src',
    "ocaml": 'src ^ "|" ^ src',
    "pascal": ("'TODO'", "src + '|' + src"),
    "perl": '"$src|$src"',
    "php": '"$src|$src"',
    "r": 'paste0(src, "|", src)',
    "raku": '"$src|$src"',
    "rust": 'format!("{src}|{src}")',
    "scheme": '(string-append src "|" src)',
    "zig": ('_ = src;\n    return "TODO"', 'return std.mem.join(allocator, "|", &.{ src, src })'),
}
AWKWARD = [
    "1 2",
    "",
    "  edges  ",
    '"double" \'single\' \'\' """ `tick`',
    "\\ \\\\ \\n \\u0041 \\u000a \\x41 \\",
    "$x ${x} $(x) #{x} #$x #@x @x @{[1]} {x} {{x}} &x() %x{} «x» @@",
    "??/ ???= /* */ (* *) -- // ?> <?php {$x} {- -} #| |# ; ! &",
    "%s %d %% 100% ~a ~s ~%",
    "\ttab\x011\x1b[0m\x7ff\x0c\x1a\x85\u2028.",
    "a\rb",
    "日本語　ソ表 𠮷 😀 \u202e a\ufeff \u0e01\u0e49 \u3099",
    "judge: function",
    "x" * 300 + "あ" * 300,
]
SEVERAL_LINES = ["a\nb", "\n\nfirst  \n\n last\n\n", "__END__\nEOF\n=end\n"]
TITLE = '*/ *) -} ?> \\u000a "{| 題\njudge: function expect: WA coding: latin-1 ??/ \\'


def solved(text, language):
    solution = SOLUTIONS.get(language, 'src + "|" + src')
    old, new = solution if isinstance(solution, tuple) else ('"TODO"', solution)
    assert text.count(old) == 1
    return text.replace(old, new)


def home_command(text):
    return re.search(r"(?:To check the samples|サンプルの確認): (.*?)(?: \*\))?\n", text)[1]


def case(name, src, answer=None, sample=True):
    answer = f"{src}|{src}" if answer is None else answer
    return Case(name, Blob.of_text(f"{src}\n"), Blob.of_text(f"{answer}\n"), sample)


def problem(cases, **judging):
    return Problem("twice", Localized(TITLE), tuple(cases), JudgingSpec(**judging))
