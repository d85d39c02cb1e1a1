"""What version 1 of the event database and of a grade held, in today's terms."""

import contextlib
import json
import re
import sqlite3
from dataclasses import replace
from fractions import Fraction
from functools import cache
from pathlib import Path

from judge.core.encoding import display_name
from judge.core.errors import InputError
from judge.core.results import Grade
from judge.core.text.messages import Message
from judge.core.text.system_words import system_words
from judge.spec.document import read_document

# Version 1 stored its messages as English. This is that wording, which can never change.
_ENDINGS = {
    "time-limit": r"passed the time limit of (?P<limit>.+)",
    "wall-limit": r"was still sleeping or waiting at the time limit of (?P<limit>.+)",
    "memory-limit": r"passed the memory limit of (?P<limit>.+)",
    "output-limit": r"passed the output limit of (?P<limit>.+)",
    "file-limit": r"passed the file size limit of (?P<limit>.+)",
    "process-limit": r"passed the limit of (?P<limit>\d+) processes and threads",
    "exit-status": r"exited with status (?P<status>\d+)",
    "signal": r"was ended by signal (?P<number>\d+) \((?P<name>.*)\)",
}
_RENAME = r"Rename the file, or add its language to event\.yaml\."
_NO_FUNCTION = r"`judge: function` does not work with %s; remove it, and read the input yourself"
_SENTENCES = {
    "no-answer": r"The program printed no answer\.",
    "ends-early": r"The output ends before line (?P<line>\d+)\.",
    "goes-on": r"The output goes on after the answer, at line (?P<line>\d+)\.",
    "differs": r"The output differs from the answer on line (?P<line>\d+)\.",
    "token-missing": r"The output ends where `(?P<wanted>.*)` should come\.",
    "token-extra": r"The output has `(?P<got>.*)` too many\.",
    "token-differs": r"The output has `(?P<got>.*?)` where `(?P<wanted>.*)` should come\.",
    "item-missing": r"The output lacks `(?P<wanted>.*)`\.",
    "checker-refused": r"The checker refused the output\.",
    "interactor-refused": r"The interactor refused the output\.",
    "gave-up": r"The last cases were skipped after (?P<count>\d+) timeouts or judge errors\.",
    "unknown-suffix": rf"No language has the suffix `(?P<suffix>.*)`\. {_RENAME}",
    "no-suffix": rf"The file has no suffix\. {_RENAME}",
    "no-function-in-language": _NO_FUNCTION % "this language",
    "no-function-with-interactor": _NO_FUNCTION % "an interactive problem",
    "no-function-with-file": _NO_FUNCTION % "a problem with `io: file`",
    "build-without-run": r"this folder has a `build` script but no `run` script; add one",
    "misspelt-language": r"there is no language `(?P<wanted>.*)`; did you mean `(?P<close>.*)`\?",
    "unknown-language": r"there is no language `(?P<wanted>.*)`; use one of (?P<choices>.*)",
    "no-main-file": (
        r"cannot tell where this folder's program starts; "
        r"name one source file `main` \(with its suffix\), or add a `run` script"
    ),
    "tool-missing": (
        r"(?P<language>[^\n]+?) is not installed: `(?P<tool>[^`]*)` was not found\. "
        r"To get it: (?P<remedy>.*)"
    ),
}
_ADDITIONS = {
    "keeps-state": " Run alone, it answers differently: does it keep state?",
    "defines-solve": (
        " The file defines solve(): to have the judge call it,"
        " put the comment `judge: function` in its first five lines."
    ),
}


def _matched(patterns: dict[str, str], text: str) -> Message | None:
    for code, pattern in patterns.items():
        if found := re.fullmatch(pattern, text, re.DOTALL):
            return Message.of(code, **found.groupdict())
    return None


def _coded(text: str) -> Message:
    for code, addition in _ADDITIONS.items():
        if text.endswith(addition):
            return _coded(text.removesuffix(addition)).then(Message.of(code))
    ended = re.fullmatch(r"The (program|build) ([^\n]*)\.(?:\n(.+))?", text, re.DOTALL)
    if how := ended and _matched(_ENDINGS, ended[2]):
        if how.code == "signal":
            how = replace(how, args=how.args | {"name": system_words(str(how.args["name"]))})
        message = Message.of(f"{ended[1]}-ended", how=how)
        return Message.of("with-output", first=message, output=ended[3]) if ended[3] else message
    return _matched(_SENTENCES, text) or Message.verbatim(text)


def with_codes(grade: Grade) -> Grade:
    """A version 1 grade whose messages can be translated and redacted like any other's."""
    cases = (
        replace(case, failure=replace(case.failure, message=_coded(str(case.failure.message))))
        if case.failure
        else case
        for case in grade.cases
    )
    return replace(grade, message=_coded(str(grade.message)), cases=tuple(cases))


def define_functions(database: sqlite3.Connection, state_folder: Path) -> None:
    """Those that 002_one_record.sql calls. `database` is at version 1."""
    row = database.execute("SELECT value FROM setting WHERE key = 'problems'").fetchone()
    versions: dict[str, str] = json.loads(row[0]) if row else {}
    folders = {display_name(path.name) for path in state_folder.parent.glob("problems/*")}

    @cache
    def has_groups(slug: str) -> bool:
        with contextlib.suppress(KeyError, OSError, InputError):
            spec = state_folder / "problems" / versions[slug] / slug / "problem.yaml"
            return bool(read_document(spec).data["groups"])
        return False

    def exact_score(slug: str, score: float, passed: int, total: int) -> str:
        """A share of the cases was rounded to two places, and groups were added up as floats."""
        if score == round(100 * passed / total, 2) and not has_groups(slug):
            return str(Fraction(100 * passed, total))
        return str(Fraction(f"{score:.15g}"))

    kept = {slug: version for slug, version in versions.items() if slug in folders}
    database.create_function("exact_score", 4, exact_score)
    database.create_function("version_in_force", 1, lambda slug: versions.get(slug, ""))
    database.create_function("kept_versions", 0, lambda: json.dumps(kept))
    database.create_function("kept_problems", 0, lambda: json.dumps(list(kept)))
