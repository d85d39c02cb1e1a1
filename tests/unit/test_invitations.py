"""Inviting, joining and signing out, through the server's routes."""

import contextlib
import re

import pytest
from starlette.testclient import TestClient
from support import EventFolder

from judge.core.listener import Listener
from judge.event.console.actions import perform
from judge.event.console.undo import undo
from judge.event.errors import Conflict
from judge.event.people.invitations import personal_code
from judge.event.service import new_token, open_service
from judge.grading.executor import LocalExecutor
from judge.grading.grader import Grader
from judge.programs.builder import Builder
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.unconfined import Unconfined
from judge.server.app import make_app
from judge.spec.event import load_event
from judge.store.cache import Cache
from judge.store.events import EventStore

SCRIPTED = {"X-Requested-With": "fetch"}


def hidden(page, name):
    return re.search(rf'name="{name}" value="([\w-]+)"', page.text)[1]


class Room:
    def __init__(self, service, address):
        self.service, self.app = service, make_app(service, address)
        self.join_url = f"/join/{service.join_code}"
        self.organiser = self.browser(f"/organiser/{service.organiser_token}")
        self.csrf = hidden(self.organiser.get("/console/people"), "csrf")

    def browser(self, link=None):
        client = TestClient(self.app, "http://localhost")
        if link:
            client.get(link)
        return client

    def do(self, action, **fields):
        form = {"csrf": self.csrf, **fields}
        return self.organiser.post(f"/console/{action}", data=form, headers=SCRIPTED)

    def join(self, name):
        return self.browser().post(self.join_url, json={"name": name, "token": new_token()})

    def undo(self):
        perform(self.service, undo(self.service, [*self.service.store.state.log.values()][-1]))

    @property
    def people(self):
        return {who.name: who for who in self.service.store.state.present()}


@pytest.fixture
def open_room(tmp_path):
    with contextlib.ExitStack() as stack:

        def opened(join="open", address="http://127.0.0.1:8000"):
            (folder := EventFolder(tmp_path / "event")).problem()
            folder.write("event.yaml", f"join: {join}")
            cache = stack.enter_context(contextlib.closing(Cache(tmp_path / "c.db", pytest.fail)))
            builder = Builder(Sandbox(Unconfined()))
            grader = Grader(builder, cache, LocalExecutor(builder, cache))
            service = open_service(load_event(folder.root), grader, Listener(pytest.fail))
            return Room(stack.enter_context(service), address)

        yield opened


def test_500_teams_are_one_action_that_can_be_undone_and_done_again(open_room):
    room, names = open_room(), [f"sieve {n}" for n in range(500)]
    text = "\n".join(f"{n}\t{name}" for n, name in enumerate(names))
    question = room.do("invite", names=text, key="1", ask="").json()["confirm"]
    assert ("Invite 500" in question, "column 2" in question, room.people) == (True, True, {})
    for _ in range(2):
        assert room.do("invite", names=text, key="1").is_success
    assert (list(room.people), len(room.service.store.state.log)) == (names, 1)
    room.undo()
    assert room.people == {}
    room.do("invite", names=text.upper(), key="2")
    assert list(room.people) == [name.upper() for name in names]
    assert len(room.service.store.state.contestants) == 500


def test_a_list_leaves_those_who_are_in_or_were_removed_as_they_are(open_room):
    room = open_room()
    room.do("invite", names="memo\ngreedy")
    memo = room.people["memo"]
    room.do("remove", contestant=room.people["greedy"].id)
    text = "MEMO\ngreedy\n総当たり\u3000A\n総当たり A"
    question = room.do("invite", names=text, ask="").json()["confirm"]
    for said in ("as they are (1): memo", "in the list: greedy", "taken once: 総当たり A"):
        assert said in question
    room.do("invite", names=text)
    assert (list(room.people), room.people["memo"]) == (["memo", "総当たり A"], memo)
    assert "no new name" in room.do("invite", names=text).json()["message"]


def test_bad_lines_are_named_and_nobody_is_invited(open_room):
    room = open_room()
    room.join("Net")
    text = f'memo\n\n{"x" * 33}\nN\u0435t\nmem\u043e\n"greedy\nsieve"'
    answer = room.do("invite", names=text)
    assert (answer.status_code, list(room.people)) == (400, ["Net"])
    assert re.findall(r"Line (\d)", answer.json()["message"]) == ["3", "4", "5", "6"]
    for count in (2000, 5000):
        crowd = room.do("invite", names="\n".join(f"t{n}" for n in range(count)))
        assert ("2000" in crowd.json()["message"], list(room.people)) == (True, ["Net"])


def test_an_invited_event_admits_only_by_personal_link_or_code(open_room):
    room = open_room("invited")
    refusal = room.join("greedy")
    assert (refusal.status_code, "slip" in refusal.json()["message"]) == (403, True)
    form = {"name": "greedy", "token": new_token()}
    assert room.browser().post(room.join_url, data=form).status_code == 403
    assert ('name="code"' in room.browser().get(room.join_url).text, room.people) == (True, {})
    room.do("invite", names="memo")
    token = room.people["memo"].token
    code = personal_code(token)
    typed = room.browser().post("/in", data={"code": f" {code.upper().replace('-', 'ー')} "})
    for page in (typed, room.browser().get(f"/in/{code}"), room.browser().get(f"/resume/{token}")):
        assert (page.url.path, ">memo</a>" in page.text) == ("/", True)
    room.do("remove", contestant=1)
    for link in (f"/in/{code}", f"/resume/{token}"):
        assert "has removed you" in room.browser().get(link).text
    stranger = room.browser()
    tries = [stranger.post("/in", json={"code": "aaaaa-aaaaa"}).status_code for _ in range(31)]
    assert tries == [404] * 30 + [429]


@pytest.mark.parametrize("address", ["http://127.0.0.1:8000", "http://room.example:8000"])
def test_slips_carry_the_rooms_address(open_room, address):
    room = open_room(address=address)
    room.do("invite", names="<b>memo\ngreedy")
    room.do("invite", names="sieve")
    room.do("remove", contestant=2)
    codes = {name: personal_code(who.token) for name, who in room.people.items()}
    for path, names in (("", codes), ("/1", ["<b>memo"]), ("/invited/2", ["sieve"])):
        page = room.organiser.get(f"/console/slips{path}").text
        assert re.findall(rf"judge join {address}/in/([\w-]+)", page) == [codes[n] for n in names]
        assert ("serve --lan" in page, "<b>memo" in page) == ("127" in address, False)
        assert room.browser().get(f"/console/slips{path}").status_code == 403
    assert room.organiser.get("/console/slips/2").status_code == 404
    found = room.organiser.get("/console/people?q=ＳＩＥ").text
    assert re.findall('data-name="(.*?)"', found) == ["sieve"]


def test_a_look_alike_is_refused_in_joining_and_renaming_but_a_stored_pair_opens(open_room):
    room = open_room()
    assert [room.join(name).status_code for name in ("Net", "はな❤\ufe0f", "memo")] == [200] * 3
    for name in ("N\u0435t", "\u039det", "はな❤"):
        assert room.join(name).status_code == 409
        assert "looks the same" in room.do("rename", contestant=3, name=name).json()["message"]
    room.service.store.join("N\u0435t", new_token())  # As an earlier release did.
    path = room.service.event.state_folder / "event.db"
    with contextlib.closing(EventStore.snapshot(path)) as reopened:
        assert len(reopened.state.contestants) == 4
    assert room.do("rename", contestant=1, name="NET").is_success
    room.undo()
    room.do("rename", contestant=3, name="greedy")
    room.join("mem\u043e")
    with pytest.raises(Conflict, match="looks the same"):
        room.undo()
    assert list(room.people)[:3] == ["Net", "はな❤\ufe0f", "greedy"]


def test_a_lost_answer_to_joining_costs_no_nickname_with_scripts_off(open_room):
    room = open_room()
    browser = room.browser()
    token = hidden(browser.get(room.join_url), "token")
    assert hidden(browser.get(room.join_url), "token") == token
    room.browser().post(room.join_url, data={"name": "memo", "token": token})
    assert ">memo</a>" in browser.get(room.join_url).text
    browser.post("/sign-out", data={"csrf": hidden(browser.get("/sign-out"), "csrf")})
    assert hidden(browser.get(room.join_url), "token") != token


def test_only_a_confirmed_form_swaps_or_ends_an_account(open_room):
    room = open_room()
    room.do("invite", names="memo\ngreedy")
    own, other = (f"/resume/{who.token}" for who in room.people.values())
    browser = room.browser(own)
    question = browser.get(other)
    assert "Switch to greedy?" in question.text
    assert own in question.text
    assert [browser.post(path).status_code for path in (other, "/sign-out")] == [403, 403]
    assert ">memo</a>" in browser.get(own).text
    for _ in range(2):
        assert ">greedy</a>" in browser.post(other, data={"csrf": hidden(question, "csrf")}).text
