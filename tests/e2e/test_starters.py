"""Each language's starter, run at home by the command in its comment, and by the judge."""

import os
import subprocess
from dataclasses import replace

import pytest
from support import EventFolder
from support.languages import ASKED_FOR, LANGUAGES, installed_language
from support.starters import AWKWARD, SEVERAL_LINES, case, home_command, problem, solved

from judge.core.problem import Limits, TokensChecker
from judge.core.program import SourceFile
from judge.core.text.units import MIB
from judge.event.graders import open_grader
from judge.grading.job import Job
from judge.programs.toolchain import find_toolchain
from judge.report.starters.starter import MAX_SAMPLE_BYTES, MAX_SAMPLES, make_starter
from judge.spec.event import load_event
from judge.spec.source import make_source

ALL = list(LANGUAGES.values())
LIMITS = Limits(time_s=20, memory_bytes=512 * MIB)
HIDDEN = case("hidden", "secret", sample=False)
# Each build or start takes long, so CI runs only one starter of these, through the judge.
SLOW = {"pypy", "typescript", "cpp", "java", "rust", "go"}


@pytest.fixture(scope="module")
def grader(tmp_path_factory):
    event = load_event(EventFolder(tmp_path_factory.mktemp("starters")).root)
    with open_grader(event, None, False, pytest.fail, True) as opened:
        yield opened


@pytest.fixture(params=LANGUAGES)
def language(request):
    return installed_language(request.param)


def only_if_asked(language):
    if not {language.id, "all"} & set(ASKED_FOR):
        pytest.skip(f"it runs only with JUDGE_LANGUAGES={language.id}")


def starter_for(task, language, locale="en", *, is_solved=True):
    starter = make_starter(task, language, ALL, locale)
    return replace(starter, text=solved(starter.text, language.id)) if is_solved else starter


def at_home(starter, language, folder):
    (folder / starter.name).write_bytes(starter.text.encode())
    command, env = home_command(starter.text), os.environ | {"LC_ALL": "C.UTF-8"}
    env.pop("ONLINE_JUDGE", None)
    if installed := (toolchain := find_toolchain(language)).installation:
        env |= dict(installed.record.env)
        env["PATH"] = os.pathsep.join([*toolchain.search_path, env["PATH"]])
        for jar in installed.prefix.glob("lib/clojure/libexec/clojure-tools-*.jar"):
            command = command.replace("clojure", f"clojure -Scp {jar}")  # Or it would download one.
    options = {"stdin": subprocess.DEVNULL, "capture_output": True, "env": env}
    done = subprocess.run(command, shell=True, cwd=folder, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode()
    return done.stdout.decode()


def judged(grader, task, starter, language):
    source = make_source(
        starter.name, [SourceFile(starter.name, starter.text.encode())], False, ALL
    )
    assert (source.language, source.wants_function, source.declared) == (language, False, ())
    grade = grader.grade(Job(task, source))
    return {result.verdict for result in grade.cases}, grade


def row(mark, name, got, expected):
    return f"{mark} {name}: got [{got}], expected [{expected}]\n"


def test_at_home_it_tells_right_from_wrong(language, tmp_path):
    if language.id in SLOW:
        only_if_asked(language)
    texts = [*AWKWARD, *SEVERAL_LINES]
    samples = [("ok", str(n), src, f"{src}|{src}") for n, src in enumerate(texts)]
    samples += [
        ("ok", AWKWARD[3], "a \nb  ", "a\nb  |a  \r\nb\n\n"),  # The judge forgives these.
        ("NG", "other", "a", "a|b"),
        ("NG", "indented", " a", "a| a"),
        ("NG", "blank line", "a\n\nb", "a\nb|a\nb"),
        ("NG", "tab", "a", "a|a\t"),
    ]
    task = problem([*(case(*sample[1:]) for sample in samples), HIDDEN])
    printed = at_home(starter_for(task, language, "ja"), language, tmp_path)
    # A shell drops the last newlines of what a function prints.
    got = (lambda text: text.rstrip("\n")) if language.id == "bash" else str
    rows = (row(mark, name, got(f"{src}|{src}"), answer) for mark, name, src, answer in samples)
    assert printed.endswith(f"{''.join(rows)}{len(samples) - 4} / {len(samples)} ok\n")


@pytest.mark.parametrize("io", ["lines", "stdin"])
def test_it_is_accepted_once_solved(grader, language, io):
    if io == "stdin" and language.id in SLOW:
        only_if_asked(language)
    texts = [*AWKWARD, ""] if io == "lines" else ["", "\n".join(AWKWARD + SEVERAL_LINES)]
    cases = [*(case(str(n), src) for n, src in enumerate(texts)), case("long", "あ " * 40_000)]
    task = problem([*cases, HIDDEN], io=io, limits=LIMITS)
    verdicts, grade = judged(grader, task, starter_for(task, language, "ja"), language)
    assert verdicts == {"AC"}, grade


@pytest.mark.parametrize("io", ["lines", "file"])
def test_untouched_it_is_wrong_but_runs(grader, language, io, tmp_path):
    only_if_asked(language)
    # One has no samples and a lone empty line, and the other a checker that a starter lacks.
    task = problem([case("0", "", sample=False)], io=io, limits=LIMITS)
    ending = "0 / 0 ok\n"
    if io == "file":
        task = problem([case("0", "a")], io=io, limits=LIMITS, checker=TokensChecker())
        ending = row("unsure", 0, "TODO", "a|a") + "0 / 1 ok\n"
    starter = starter_for(task, language, is_solved=False)
    assert at_home(starter, language, tmp_path).endswith(ending)
    verdicts, grade = judged(grader, task, starter, language)
    assert (verdicts, grade.cases[0].failure.output.strip()) == ({"WA"}, "TODO"), grade


def test_the_most_that_it_holds_still_builds(language, tmp_path):
    only_if_asked(language)
    size = MAX_SAMPLE_BYTES // 3 - 3
    longest = [case(str(n), mark * size) for n, mark in enumerate('\x01"x')]
    many = [case(str(n), str(n)) for n in range(len(longest), MAX_SAMPLES + 1)]
    starter = starter_for(problem([*longest, *many]), language)
    assert at_home(starter, language, tmp_path).endswith(f"{MAX_SAMPLES} / {MAX_SAMPLES} ok\n")
