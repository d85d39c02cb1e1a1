"""Text that is slow or dangerous to draw, with real helper processes."""

import os
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import psutil
import pytest
from support import pause, processes_with, wait_until
from support.serving import CASES

from judge.core.program import Source, SourceFile
from judge.report.renderer import MAX_BAD_TEXTS, Renderer

# Highlighting this takes minutes, nearly all of them in one regular expression.
SLOW = "int x" + " " * 90_000 + ";<"
DEEP_NOTE = "*Deep:* $" + "x^{" * 995 + "x" + "}" * 995 + "$"


def helpers_of(pid):
    return processes_with(f"judge.report.helper {pid}" + " " * (sys.platform == "linux"))


def cpu_s(pid):
    return sum(psutil.Process(pid).cpu_times()[:2])


def code_of(renderer, text, author="ken"):
    source = Source("a.c", (SourceFile("a.c", text.encode()),))
    return renderer.listing(source, f"sum/{author}.c", author)[0][1]


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def renderer(warnings):
    with Renderer(warnings.append, budget_s=0.1) as made:
        yield made
    assert not helpers_of(os.getpid())


def test_slow_source_is_plain_and_its_author_gets_few_tries(renderer, warnings):
    for _ in range(2 * MAX_BAD_TEXTS):  # One text is tried once.
        assert code_of(renderer, SLOW) == f'<span class="line">{SLOW[:-1]}&lt;\n</span>'
    assert warnings == [
        "warning: sum/ken.c is shown as plain text, as drawing it failed: "
        "it takes over 0.3 s of CPU time"
    ]
    assert "<em>" in renderer.markdown("*a*", "a note", "ken")
    for number in range(1, MAX_BAD_TEXTS):
        code_of(renderer, SLOW + str(number))
    assert renderer.markdown("*<b>*", "a note", "ken") == '<pre tabindex="0">\n*&lt;b&gt;*</pre>'
    assert not helpers_of(os.getpid())
    assert "<em>" in renderer.markdown("*<b>*", "a note", "mei")


def test_native_code_is_stopped_too(renderer, warnings):
    """The maths converter's time doubles with each bracket that is not closed."""
    text = "$" + "(" * 60 + "$"
    assert renderer.markdown(text, "a note") == f'<pre tabindex="0">\n{text}</pre>'
    assert "of CPU time" in warnings[0]


@pytest.mark.parametrize("number", [signal.SIGSEGV, signal.SIGKILL])
def test_a_crash_is_the_texts_fault_and_an_outside_kill_is_not(renderer, warnings, number):
    renderer.markdown("a", "a note")
    (helper,) = helpers_of(os.getpid())
    pause(helper)
    with ThreadPoolExecutor() as threads:
        drawn = threads.submit(renderer.markdown, "*b*", "a note")
        with pytest.raises(TimeoutError):  # Several budgets pass, but no CPU time does.
            drawn.result(0.4)
        os.kill(helper, number)
        if number != signal.SIGKILL:
            os.kill(helper, signal.SIGCONT)
    assert ("<em>" in drawn.result()) == (number == signal.SIGKILL) == (not warnings)


def test_a_machines_trouble_is_not_remembered(renderer, warnings):
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (0, limits[1]))
    try:
        plain = renderer.markdown("*a*", "a note")
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert "*a*" in plain
    assert "could not start" in warnings[0]
    assert "<em>" in renderer.markdown("*a*", "a note")


def test_a_busy_helper_ends_with_a_killed_judge():
    script = f"""if True:
        import signal
        from judge.core.program import Source, SourceFile
        from judge.report.renderer import Renderer
        renderer = Renderer(print, budget_s=20)
        renderer.markdown("a", "")
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        renderer.listing(Source("", (SourceFile("a.c", {SLOW.encode()!r}),)), "")"""
    with subprocess.Popen([sys.executable, "-c", script]) as judge:
        assert judge.wait() == -signal.SIGALRM
    wait_until(lambda: not helpers_of(judge.pid))


def test_one_contestant_holds_up_neither_the_room_nor_the_report(event, serve):
    event.problem(CASES)
    event.write("problems/sum/statement.md", "*Add* $" + "{" * 20_000 + "x" + "}" * 20_000 + "$")
    server = serve(event)
    ken, mei = server.contestant("ken"), server.contestant("mei")
    slow, plain = ken.submit(SLOW[:5] + SLOW[-20_000:], name="a.h"), mei.submit("print(0)")
    ken.grade(slow)  # Now, as his own requests will wait behind each other.
    ken.send_form("/problems/sum/note", text=DEEP_NOTE).raise_for_status()
    assert "<em>Add</em> <code>{{{" in mei.get("/problems/sum").text

    # Ken's text stays with its helper, while he asks for it more often than the server has threads.
    (helper,) = helpers_of(server.process.pid)
    idle_s = cpu_s(helper)
    cookie = "; ".join(f"{name}={value}" for name, value in ken.cookies.items())
    request = f"GET /submissions/{slow} HTTP/1.0\r\nHost: localhost\r\nCookie: {cookie}\r\n\r\n"
    with ExitStack() as stack:
        try:
            address = ("127.0.0.1", server.port)
            tabs = [stack.enter_context(socket.create_connection(address)) for _ in range(45)]
            for tab in tabs:
                tab.sendall(request.encode())
            wait_until(lambda: cpu_s(helper) > idle_s + 0.05)  # Or Mei might be given this helper.
            pause(helper)
            mei.grade(plain)
            assert '<span class="nb">print' in mei.get(f"/submissions/{plain}").text
        finally:
            os.kill(helper, signal.SIGCONT)
        for tab in tabs:
            assert b'<span class="line">int x   ' in stack.enter_context(tab.makefile("rb")).read()

    server.organiser().do("present")
    assert "<em>Deep:</em> <code>x^{" in mei.get("/results/problems/sum/slides.html").text
    warning = "warning: sum/ken.h is shown as plain text"
    assert server.log().count(warning) == 1

    # The report also survives a damaged grade, and a folder that has another entry's name.
    twin = server.contestant("mei.py")
    twin.grade(twin.submit("print(1)", is_folder=True))
    with closing(sqlite3.connect(event.root / ".judge/event.db")) as database, database:
        database.execute("UPDATE judgement SET grade = '{' WHERE submission = ?", [plain])
    said = event.judge("grade", "--quick", status=3).stderr
    assert warning in said
    assert "warning: sum/mei.py is shown only in part" in said
    pages = sorted((event.root / "results/problems/sum").glob("by-mei*"))
    assert [page.read_bytes().count(b"could not be shown") for page in pages] == [0, 1]
