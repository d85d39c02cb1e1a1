"""Getting a starter from the command line."""

import os

from support import EventFolder
from support.serving import CASES, Server


def test_join_writes_them_at_the_start_and_never_over_work(tmp_path):
    event, home = EventFolder(tmp_path / "event"), EventFolder(tmp_path / "home")
    event.problem(CASES, io="lines")
    event.problem([("1 2", "3")], "bare")
    event.write("event.yaml", "start: manual\n")
    with Server(event) as server:
        joining = ("join", server.join_url, "--name", "memo", "--language", "Bash")
        home.judge(*joining, "--language", "ruby", status=0)
        assert not (home.root / "solutions").exists()

        (organiser := server.organiser()).do("clock", action="start")
        assert organiser.get("/problems/sum/starter?in=cobol").status_code == 404
        japanese = os.environ | {"LC_ALL": "", "LC_MESSAGES": "ja_JP.UTF-8"}
        assert "Wrote solutions/sum/main.sh" in home.judge("join", status=0, env=japanese).stdout
        names = {str(p.relative_to(home.root)) for p in home.root.glob("solutions/*/*")}
        assert names == {f"solutions/{p}/main.{s}" for p in ("sum", "bare") for s in ("sh", "rb")}

        path = home.root / "solutions/sum/main.sh"
        work = path.read_text("utf-8").replace('"TODO"', "$((${src/ /+}))")
        assert "サンプル" in work
        assert "20 22" not in work
        path.write_text(work, "utf-8")
        assert "Kept solutions/sum/main.sh" in home.judge("join", status=0).stdout
        assert "there already" in home.judge("starter", "sum", "bash", status=2).stderr
        assert path.read_text("utf-8") == work
        assert "AC" in home.judge("submit", "sum", path, "--wait", status=0).stdout


def test_a_local_problem_needs_no_server(tmp_path):
    event = EventFolder(tmp_path)
    event.problem(CASES)
    assert "`python`" in event.judge("starter", "sum", "pyhton", status=2).stderr
    event.judge("starter", "problems/sum/", "python", status=0)
    assert '("0", "1 2", "3")' in (tmp_path / "solutions/sum/main.py").read_text("utf-8")
