"""A language that was shipped later changes nothing for the events that came before it."""

import pytest
from support.languages import LANGUAGES

from judge.core.errors import InputError
from judge.core.program import SourceFile
from judge.spec.event import load_event
from judge.spec.source import make_source

SHIPPED = list(LANGUAGES.values())
FIRST = SHIPPED[: list(LANGUAGES).index("nim")]
LATER_SUFFIXES = [suffix for language in SHIPPED[len(FIRST) :] for suffix in language.suffixes]
DATA = "表\r\n".encode("shift_jis")


def folder(files, languages=SHIPPED):
    raw = [SourceFile(path, data) for path, data in files.items()]
    return make_source("entry", raw, True, languages)


@pytest.mark.parametrize("suffix", LATER_SUFFIXES)
@pytest.mark.parametrize(
    "program",
    [
        {"solver.py": b"print(3)"},
        {"main.c": b"int main() {}"},
        {"run": b"sh a; read -r d; rm *.d *.r"},
        {"run": b"ruby a.rb", "a.rb": b"p 3"},
    ],
)
def test_a_file_beside_the_program_is_still_data(program, suffix):
    files = program | {f"main{suffix}": DATA, f"notes/old{suffix}": DATA}
    assert folder(files) == folder(files, FIRST)


@pytest.mark.parametrize(
    ("files", "entry", "languages"),
    [
        ({"solver.nim": b"echo 3", "README.md": b""}, "solver.nim", ["nim"]),
        ({"main.nim": b"# judge: language nim", "generate.py": b""}, "main.nim", ["nim"]),
        ({"build": b"ldc2 a.d", "run": b"./a", "a.d": b"", "plot.R": b""}, None, ["d"]),
    ],
)
def test_it_counts_when_it_is_alone_or_asked_for(files, entry, languages):
    source = folder(files)
    assert (source.entry, [language.id for language in source.languages]) == (entry, languages)


def test_an_events_own_entry_gains_nothing_from_the_shipped_one(event):
    event.write(
        "event.yaml",
        """
        languages:
          d: {suffixes: [.d], run: "rdmd {source}"}
          julia: {time_factor: 2}
        """,
    )
    languages = {language.id: language for language in load_event(event.root).languages}
    own, changed = languages["d"], languages["julia"]
    assert (own.build, own.version, own.needs, own.yields) == ((), (), (), False)
    assert (changed.time_factor, changed.run) == (2, LANGUAGES["julia"].run)


@pytest.mark.parametrize("key", ["time_factor", "extra_memory_mib"])
@pytest.mark.parametrize("value", ["-1", "100000", ".nan", "2x", "true"])
def test_a_bad_allowance_is_explained(event, key, value):
    event.write("event.yaml", f"languages:\n  bash:\n    {key}: {value}\n")
    with pytest.raises(InputError, match=f"event.yaml:3: `{key}` cannot be"):
        load_event(event.root)
