"""Every output states the standings that the room saw, whatever happens to the folder later."""

from datetime import UTC, datetime, timedelta

import pytest
from support import wait_until
from support.outputs import live_outputs, written_outputs
from support.serving import RIGHT, SAMPLE, WRONG

THREE = (SAMPLE, ("2 1", "3"), ("20 22", "42"))
TWO_THIRDS = "echo 3\n"


def play(event, serve, scoring, tries):
    """An event that has ended, with everything judged. `sieve` joined and sent nothing."""
    start = (datetime.now(UTC) - timedelta(minutes=50)).isoformat()
    event.write("event.yaml", f"{{start: '{start}', duration: 1h, scoring: {scoring}}}")
    server = serve(event)
    organiser = server.organiser()
    server.contestant("sieve")
    for attempt in tries:
        organiser.hand_in(*attempt).raise_for_status()
    wait_until(lambda: "In the queue: 0" in organiser.get("/console").text)
    organiser.do("clock", action="end")
    organiser.do("present")
    return server, organiser


def write_outputs(event):
    """Returns what `publish` warned of."""
    event.judge("grade", "--quick", status=0)
    return event.judge("publish", "site", "--quick", status=0).stderr


def assert_all_say(event, organiser, scoring, standings):
    found = live_outputs(organiser, scoring) | written_outputs(event.root, scoring)
    assert found == dict.fromkeys(found, standings)


STANDINGS = {
    "casual": [(1, "memo", 2), (2, "brute", 0), (2, "sieve", 0)],
    "icpc": [(1, "memo", 2, 70), (2, "brute", 0, 0), (2, "sieve", 0, 0)],
    "points": [(1, "brute", 200), (1, "memo", 200), (3, "sieve", 0)],
}


@pytest.mark.parametrize("scoring", STANDINGS)
def test_every_output_names_the_same_winner(event, serve, scoring):
    for slug in "abc":
        event.problem(THREE, slug)
    event.write("submissions/a/example.sh", f"# expect: AC\n{RIGHT}")
    tries = [("memo", WRONG, 5, "a"), ("memo", RIGHT, 20, "a"), ("memo", RIGHT, 30, "b")]
    tries += [("brute", TWO_THIRDS, 10, slug) for slug in "abc"]
    _, organiser = play(event, serve, scoring, tries)
    event.write("submissions/c/latecomer.sh", RIGHT)
    event.problem([*THREE, ("1 1", "3")], "b")
    write_outputs(event)
    assert_all_say(event, organiser, scoring, STANDINGS[scoring])
