"""The shipped languages, and stand-ins for toolchains."""

import os

import pytest

from judge.core.program import SourceFile
from judge.programs.builder import TRIAL_QUOTA, Builder
from judge.programs.toolchain import NotInstalled, find_toolchain
from judge.spec.event import load_event
from judge.spec.source import make_source
from support import ROOT, missing

LANGUAGES = {language.id: language for language in load_event(ROOT).languages}
IN_CI = "python pypy ruby javascript typescript c cpp java rust go perl php lua bash scheme"
# These are slow to install and to run, so being installed is not enough: JUDGE_LANGUAGES asks.
OPTIONAL = LANGUAGES.keys() - set(IN_CI.split())
ASKED_FOR = os.environ.get("JUDGE_LANGUAGES", "").replace(",", " ").split()
# A command that is there whatever is on PATH, and fails.
FAILS = "/bin/sh -c 'exit 1'"


def installed_language(name):
    if name in OPTIONAL and not {name, "all"} & set(ASKED_FOR):
        pytest.skip(f"it runs only with JUDGE_LANGUAGES={name}")
    try:
        find_toolchain(LANGUAGES[name])
    except NotInstalled as error:
        if name in OPTIONAL:
            pytest.fail(str(error))
        missing(name)
    return LANGUAGES[name]


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)
    return path


def run_program(sandbox, files, *languages):
    """What a folder prints once it is built. Raises BuildFailed."""
    raw = [SourceFile(path, text.encode()) for path, text in files.items()]
    source = make_source("entry", raw, True, languages or list(LANGUAGES.values()))
    with (
        Builder(sandbox).build(source) as program,
        program.command(sandbox, TRIAL_QUOTA) as command,
    ):
        run = command.run()
    assert run.succeeded, run
    return run.stdout.decode().strip()
