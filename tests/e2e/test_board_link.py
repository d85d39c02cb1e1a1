"""Who is shown how to join, on the board and in the terminal."""

import re


def printed_link(server):
    return re.search(r"Board: +(\S+)", server.log())[1]


def test_the_printed_link_shows_how_to_join(event, serve):
    event.problem()
    server = serve(event)
    code, secret = (url.rpartition("/")[2] for url in (server.join_url, server.organiser_url))
    projector, stranger = server.stranger(), server.stranger()
    assert "█" in server.log()

    first = projector.get(printed_link(server))
    assert secret not in f"{printed_link(server)} {first.headers} {first.text}"
    for page in (first, projector.get("/board?lang=ja")):
        assert server.join_url in page.text
    assert projector.get("/join.svg").status_code == 200
    assert projector.get("/console").status_code == 403

    assert code not in stranger.get("/board").text + stranger.look("/live/board")[1]
    assert stranger.get("/join.svg").status_code == 403
    assert [stranger.get("/board?code=wrong").status_code for _ in range(31)] == [404] * 30 + [429]
    assert stranger.get("/board").status_code == 200


def test_an_invited_event_has_no_code_to_show(event, serve):
    event.write("event.yaml", "{join: invited, join_code: unused-code}")
    event.problem()
    server = serve(event)
    assert "/in  (by invitation: print the slips" in server.log()
    assert not re.search("█|unused-code", server.log())
    organiser = server.organiser()
    for path in (printed_link(server), "/board?code=unused-code"):
        assert not re.search("join.svg|/join/", organiser.get(path).raise_for_status().text)
    assert organiser.get("/join.svg").status_code == 404
