"""`judge install`, against a channel of toy packages. test_conda.py uses the real one."""

import signal

import pytest
from support import verdicts, wait_until
from support.channel import Channel
from support.serving import CASES, Server


@pytest.fixture
def channel():
    with Channel() as channel:
        yield channel


@pytest.fixture
def event(channel, tmp_path):
    event = channel.user(tmp_path.resolve())
    event.problem(CASES)
    return event


def toolchains(event):
    return event.root.parent / ".local/share/judge/toolchains"


def everything(event):
    return sorted(toolchains(event).rglob("*"))


def prefixes(event):
    return list(toolchains(event).glob("env-*"))


def test_a_running_server_follows_each_install(event):
    with Server(event) as server:
        who, organiser = server.contestant("toy"), server.organiser()
        skipped = who.submit("add", name="a.toy")
        assert verdicts(who.grade(skipped)) == ["SKIP", "SKIP"]
        wait_until(lambda: "<code>judge install toy</code>" in organiser.get("/console").text)

        assert "Toy is installed" in event.judge("install", "Toy", status=0).stdout
        wait_until(lambda: who.grade(skipped)["verdict"] == "AC")
        assert "Judge what was skipped in Toy" in organiser.get("/console/log").text
        wait_until(lambda: "judge install" not in organiser.get("/console").text)

        # The same file again, whose failure is in the cache.
        assert who.grade(who.submit("adding", name="a.toy"))["verdict"] == "RTE"
        (first,) = prefixes(event)
        event.judge("install", "toy", "--with", "toy-sum", status=0)
        assert (first / "bin/toy").exists(), "the server may be running programs from it"
        assert who.grade(who.submit("adding", name="a.toy"))["verdict"] == "AC"

        for _ in range(2):
            assert "still holds" in event.judge("install", "--remove", "toy", status=0).stdout
        assert who.grade(who.submit("add", name="a.toy"))["verdict"] == "SKIP"
    assert "No unused files" in event.judge("install", "--remove", "toy", status=0).stdout
    assert [path.name for path in everything(event)] == ["languages", "lock", "packages"]


def test_it_wins_over_path_and_shows_programs_nothing_else_of_the_home(event, backend):
    home = event.root.parent
    event.write("../bin/toy", "#!/bin/sh\necho from PATH").chmod(0o755)
    event.popen["env"] |= {"PATH": f"{home}/bin:{event.popen['env']['PATH']}", "SECRET": "hush"}
    event.judge("install", "toy", "--sandbox", backend, status=0)
    (prefix,) = prefixes(event)
    canaries = [home / ".condarc", toolchains(event) / "canary", prefix / "conda-meta/canary"]
    for canary in canaries[1:]:
        canary.write_text("hush")
    for canary in canaries:
        canary.chmod(0o644)
    source = f"cat {' '.join(map(str, canaries))} 2>/dev/null; printf %s $SECRET''; add"
    assert verdicts(event.test("a.toy", source, "--sandbox", backend)) == ["AC", "AC"]


def test_a_failed_or_interrupted_install_changes_nothing(event, channel):
    event.judge("install", "toy", status=0)
    before = everything(event)
    for library, status, said in [
        ("toy-unheard-of", 2, "conda-forge lacks that"),
        ("toy-ancient", 2, "need toy 0.1, in place of 1.0"),
        ("toy-spoiler", 3, "fails its self-test"),
        ("toy-gone", 3, "check the network"),
    ]:
        done = event.judge("install", "toy", "--with", library, status=status)
        assert said in done.stderr and "installed before is still in use" in done.stderr
        assert everything(event) == before

    def stalled():
        channel.stalled.clear()
        process = event.start("install", "toy", "--with", "toy-sum", "--with", "toy-stalls")
        assert channel.stalled.wait(60)
        return process

    with stalled() as process:
        process.send_signal(signal.SIGINT)
    assert (process.returncode, everything(event)) == (130, before)

    with stalled() as process, event.start("install", "--remove", "ruby") as second:
        assert "Waiting for another" in second.stdout.readline()
        process.kill()  # The second goes on only if the download ends with it.
        assert second.wait(60) == 0
    assert everything(event) == before
    assert verdicts(event.test("a.toy", "add")) == ["AC", "AC"]
