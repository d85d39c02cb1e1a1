"""Odd values in every part of a request are refused, and never with a fault of the server."""

import base64
import contextlib
import re
import unicodedata
from types import SimpleNamespace
from urllib.parse import quote

import pytest
from pydantic import ValidationError
from starlette.testclient import TestClient
from support import EventFolder

from judge.client.joining import join_event
from judge.core.errors import InputError
from judge.core.listener import Listener
from judge.event.errors import Invalid, TooLarge, TooMany
from judge.event.intake import MAX_UNANSWERED, ask
from judge.event.people.membership import clean_name
from judge.event.service import open_service
from judge.grading.executor import LocalExecutor
from judge.grading.grader import Grader
from judge.programs.builder import Builder
from judge.sandbox.sandbox import Sandbox
from judge.sandbox.unconfined import Unconfined
from judge.server.app import ROUTES, make_app
from judge.server.client_api import _Submission
from judge.spec.event import load_event
from judge.store.cache import Cache

TOKEN = "t" * 32
ODD = ["9" * 5000, "9" * 900, "-1", "²", "\0", "[::"]
PLAIN = {"contest": "event", "key": "sum", "kind": "submissions"}


@pytest.fixture(scope="module")
def web(tmp_path_factory):
    """Signed in as both a contestant and the organiser. An exception in the server is raised."""
    (folder := EventFolder(tmp_path_factory.mktemp("odd") / "event")).problem()
    with contextlib.closing(Cache(folder.root / "cache.db", pytest.fail)) as cache:
        builder = Builder(Sandbox(Unconfined()))
        grader = Grader(builder, cache, LocalExecutor(builder, cache))
        with (
            open_service(load_event(folder.root), grader, Listener(pytest.fail)) as service,
            TestClient(make_app(service, ""), "http://localhost", follow_redirects=False) as client,
        ):
            client.post(f"/join/{service.join_code}", data={"name": "memo", "token": TOKEN})
            client.get(f"/organiser/{service.organiser_token}")
            csrf = re.search(r'name="csrf" value="(\w+)"', client.get("/console").text)[1]
            yield SimpleNamespace(client=client, service=service, csrf=csrf)


def test_odd_values_in_every_routes_path(web):
    for route in ROUTES:
        for name in route.param_convertors:
            for value in ODD:
                values = dict.fromkeys(route.param_convertors, "1") | PLAIN | {name: quote(value)}
                path = route.path_format.format(**values)
                headers = {"Authorization": f"Bearer {TOKEN}"} if "/client/" in path else {}
                answer = web.client.request(min(route.methods), path, headers=headers)
                assert 400 <= answer.status_code < 500, path[:80]


def test_a_query_cannot_ask_for_thousands_of_filters(web):
    assert web.client.get("/api/contests/event/teams?" + "a_id=&" * 5000).status_code == 414


@pytest.mark.parametrize(
    ("action", "name"), [("rejudge", "submission"), ("answer", "message"), ("remove", "contestant")]
)
def test_the_console_refuses_a_number_that_names_nothing(web, action, name):
    before = web.service.store.state
    for value in (*ODD, "77"):
        form = {"csrf": web.csrf, "text": "Yes.", name: value}
        status = web.client.post(f"/console/{action}", data=form).status_code
        assert status == (404 if value == "77" else 400)
    assert web.service.store.state is before


@pytest.mark.parametrize(
    ("names", "status"),
    [
        (["main.py", "lib/a.py", "lib/b.py"], 200),
        (["main.py", "README", "readme"], 200),  # Where these are one file, the verdict is CE.
        (["main.py", "lib", "lib/a.py"], 400),
    ],
)
def test_files_may_not_be_in_each_others_way(web, names, status):
    files = dict.fromkeys(names, base64.b64encode(b"print(3)").decode())
    body = {"problem": "sum", "key": "", "files": files, "is_folder": True}
    headers = {"Authorization": f"Bearer {TOKEN}"}
    assert web.client.post("/client/submissions", json=body, headers=headers).status_code == status


def test_a_long_text_form_is_refused_before_it_is_decoded(web):
    assert web.client.post("/questions", data={"text": "%" * 10**5}).status_code == 413
    longest = {"csrf": web.csrf, "text": "😀" * 4000}
    assert web.client.post("/console/announce", data=longest).status_code == 303


def test_unanswered_questions_cannot_pile_up(web):
    who = web.service.store.join("curious", "c" * 32)
    for _ in range(MAX_UNANSWERED):
        ask(web.service, who, "Why?")
    with pytest.raises(TooMany):
        ask(web.service, who, "Why?")
    web.service.store.answer(max(web.service.store.state.clarifications), "No comment.", False)
    ask(web.service, who, "Why not?")


def test_a_long_name_is_refused_before_it_is_normalised(monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Invalid):
        patch.delattr(unicodedata, "normalize")
        clean_name("a" + "\u0315\u0300" * 1000)


def test_a_submission_of_many_faults_is_refused_at_the_first():
    body = {"problem": "sum", "key": "", "files": {}}
    with pytest.raises(TooLarge):
        _Submission.model_validate(body | {"files": dict.fromkeys(map(str, range(1000)))})
    with pytest.raises(ValidationError, match="1 validation error"):
        _Submission.model_validate(body | {"outputs": [1] * 1000})


@pytest.mark.parametrize("port", ["x", "99999", "9" * 5000, "1:2"], ids=lambda port: port[:6])
def test_a_link_with_an_impossible_port_is_a_mistake(tmp_path, port):
    with pytest.raises(InputError, match="not a join link"):
        join_event(tmp_path, f"http://127.0.0.1:{port}/join/code", "memo", pytest.fail)
    assert not list(tmp_path.iterdir())
