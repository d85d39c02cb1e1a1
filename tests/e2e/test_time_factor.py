"""A language's `time_factor`: what it allows, and where contestants see it."""

from support.serving import Server

FACTOR = "languages: {bash: {time_factor: 100}}"


def test_the_limit_is_multiplied_and_a_change_is_not_hidden_by_the_cache(event):
    # Under 100 ms a program may sleep for 1.2 s.
    event.problem(limits={"time": "100ms"})
    event.write("event.yaml", FACTOR)
    event.write("a.sh", "sleep 1.5; echo 3")
    done = event.judge("test", "sum", "a.sh", status=0)
    assert "is 10 s, in place of 100 ms" in done.stderr
    event.write("event.yaml", "languages: {bash: {time_factor: 0.5}}")
    (case,) = event.test("a.sh", "while :; do :; done")["cases"]
    assert (case["verdict"], "50 ms" in case["message"]) == ("TLE", True)
    event.write("a.sh", "sleep 1.5; echo 3")
    assert event.test("a.sh", None)["verdict"] == "TLE"


def test_the_site_and_the_problem_page_show_the_limit(event):
    event.problem()
    event.write("event.yaml", FACTOR)
    event.judge("publish", "site", "--quick", status=0)
    with Server(event) as server:
        pages = [server.contestant("memo").get("/problems/sum").text]
    pages.append((event.root / "site/problems/sum/index.html").read_text(encoding="utf-8"))
    for page in pages:
        assert "<dd>2 s<br><small>Bash: 200 s</small></dd>" in page
