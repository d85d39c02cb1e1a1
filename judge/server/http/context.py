"""One request: who is asking, in which language, and how to answer with a page."""

import base64
import contextlib
import hashlib
import hmac
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeVar
from urllib.parse import urlencode

from starlette.datastructures import FormData
from starlette.formparsers import MultiPartParser
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response

from judge.contest.model import Contestant
from judge.core.problem import Localized
from judge.core.text.messages import Message
from judge.event.console.rejudging import Trials
from judge.event.notifier import RECORDS
from judge.event.service import EventService, new_token
from judge.report.i18n import LOCALES, translate_message
from judge.report.model import url_name
from judge.report.templating import environment
from judge.server.bar import Bar
from judge.server.http.errors import HttpError, not_found
from judge.server.http.limits import MAX_REQUEST_BYTES, Rates
from judge.server.http.streams import Streams

_COOKIE_S = 30 * 24 * 3600

# An upload stays in memory, so that a connection costs one open file however slow it is.
MultiPartParser.spool_max_size = MAX_REQUEST_BYTES

Role = Literal["contestant", "organiser"]
View = TypeVar("View")


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def field(form: FormData, name: str) -> str:
    value = form.get(name, "")
    return value if isinstance(value, str) else ""


def see(target: str) -> Response:
    return RedirectResponse(target, 303)


@dataclass(frozen=True)
class Frame:
    """What surrounds every live page. `name` is the contestant's, if one is signed in.

    `scope` is the name under which the browser keeps this visitor's drafts.
    """

    title: Localized
    path: str
    now: float
    name: str | None
    is_organiser: bool
    is_unconfined: bool
    scope: str
    bar: Bar | None
    is_removed: bool


class RequestContext:
    """A request, with the server's parts that answer it. `address` is how others reach it."""

    def __init__(self, request: Request) -> None:
        self.request, state = request, request.app.state
        self.service: EventService = state.service
        self.address: str = state.address
        self.rates: Rates = state.rates
        self.streams: Streams = state.streams
        self.client = request.client.host if request.client else ""

    @property
    def trials(self) -> Trials:
        trials: Trials = self.request.app.state.trials
        return trials

    @property
    def join_url(self) -> str:
        return f"{self.address}/join/{self.service.join_code}"

    def personal_link(self, who: Contestant) -> str:
        return f"{self.address}/resume/{who.token}"

    def _cookie_name(self, role: Role) -> str:
        """Cookies ignore ports, so each event names its own."""
        return f"{role}-{hashlib.sha256(self.service.organiser_token.encode()).hexdigest()[:8]}"

    @cached_property
    def _sent_token(self) -> str:
        """From `Authorization`, as a bearer token or as the password."""
        scheme, _, value = self.request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "basic":
            with contextlib.suppress(ValueError):
                return base64.b64decode(value).decode().partition(":")[2]
        return value

    def _token(self, role: Role) -> str:
        # Programs sign in by header alone, so no other site's page can act through those routes.
        if self.is_program:
            return self._sent_token
        return self.request.cookies.get(self._cookie_name(role), "")

    @cached_property
    def is_program(self) -> bool:
        is_json = "json" in self.request.headers.get("content-type", "")
        return is_json or self.request.scope["path"].startswith(("/api", "/client/"))

    @property
    def is_scripted(self) -> bool:
        """Whether a page's script is asking, which wants JSON in place of a page."""
        return self.request.headers.get("x-requested-with") == "fetch"

    def holder_of(self, token: str) -> Contestant | None:
        who = self.service.store.state.holder_of(token)
        return who if who and not who.removed else None

    @property
    def me(self) -> Contestant | None:
        return self.holder_of(self._token("contestant"))

    @cached_property
    def is_organiser(self) -> bool:
        return same(self._token("organiser"), self.service.organiser_token)

    @property
    def _is_removed(self) -> bool:
        who = self.service.store.state.holder_of(self._token("contestant"))
        return bool(who and who.removed)

    def contestant(self) -> Contestant:
        if who := self.me:
            return who
        raise HttpError(403, Message.of("removed" if self._is_removed else "join-first"))

    def member(self) -> None:
        if not self.is_organiser:
            self.contestant()

    def organiser(self) -> None:
        if not self.is_organiser:
            raise HttpError(403, Message.of("organiser-only"))

    def visible_problems(self) -> tuple[str, ...]:
        self.member()
        contest = self.service.contest
        return contest.problems if self.is_organiser else contest.open_problems

    def slug(self) -> str:
        """The problem in the address. One that is not open yet is as good as absent."""
        key = self.request.path_params["key"]
        if slug := next((s for s in self.visible_problems() if url_name(s) == key), None):
            return slug
        raise not_found()

    def csrf(self, role: Role) -> str:
        return hmac.new(self._token(role).encode(errors="replace"), b"form", "sha256").hexdigest()

    async def form(self, role: Role | None) -> FormData:
        """The posted form, which has to come from a page that `role` was given."""
        form = await self.request.form(max_fields=50, max_part_size=MAX_REQUEST_BYTES)
        if role and not same(field(form, "csrf"), self.csrf(role)):
            raise HttpError(403, Message.of("stale-form"))
        return form

    def key_of(self, form: FormData) -> str | None:
        """The same only if this visitor sends this form again, as it was. Files are left out."""
        if not field(form, "key"):
            return None
        texts = [
            pair for pair in form.multi_items() if isinstance(pair[1], str) and pair[0] != "ask"
        ]
        return hashlib.sha256(ascii((self.request.url.path, sorted(texts))).encode()).hexdigest()

    @cached_property
    def locale(self) -> str:
        request = self.request
        asked = re.findall(r"\b[a-z]{2}\b", request.headers.get("accept-language", ""))
        of_page = request.query_params.get("lang") or request.headers.get("x-page-language")
        wishes = (of_page, request.cookies.get("lang"), *asked)
        return next((wish for wish in wishes if wish in LOCALES), "en")

    def in_words(self, message: Message) -> str:
        return translate_message(message, self.locale)

    def done(self, target: str, said: Message = Message(), **more: object) -> Response:
        """The answer to a form. A script shows `said`, and need not go to `target`."""
        if not self.is_scripted:
            return see(target)
        return JSONResponse({"location": target, "message": self.in_words(said), **more})

    def bar(self) -> Bar:
        self.member()
        return Bar.of(self.service, self.me, self.trials if self.is_organiser else None)

    def render(self, template: str, **views: Any) -> str:
        """A template sees only `views`, so it cannot show a token or a case that they lack."""
        found = environment(self.locale, "judge.server").get_template(template)
        return found.render(root="/", key=new_token(), **views)

    def page(self, template: str, status: int = 200, **views: Any) -> Response:
        service, me = self.service, self.me
        frame = Frame(
            service.event.title,
            self.request.url.path,
            service.now(),
            me.name if me else None,
            self.is_organiser,
            service.grader.executor.sandbox_name == "none",
            f"{self._cookie_name('contestant')}-{me.id if me else 0}",
            self.bar() if me or self.is_organiser else None,
            self._is_removed,
        )
        query = dict(self.request.query_params)
        versions = {locale: f"?{urlencode(query | {'lang': locale})}" for locale in LOCALES}
        html = self.render(template, site=frame, home="/", versions=versions, **views)
        # Back then returns to the same form, with its key and what was typed.
        response = HTMLResponse(html, status, {"Cache-Control": "private, no-cache"})
        if "lang" in self.request.query_params:
            response.set_cookie("lang", self.locale, _COOKIE_S, samesite="lax")
        return response

    def sign_in(self, role: Role, token: str, target: str) -> Response:
        response = self.done(target)
        response.set_cookie(
            self._cookie_name(role), token, _COOKIE_S, httponly=True, samesite="lax"
        )
        return response

    def stream(
        self,
        view: Callable[[], View],
        render: str | Callable[[View], str],
        pause_s: float = 0.05,
    ) -> Response:
        """The bar and the text for `view()`, now and whenever either has changed.

        `render` is a template, or a function that may block. Only what has changed is sent.
        """
        topic = RECORDS if self.is_organiser else self.contestant().id
        shown: list[tuple[Bar, View]] = []

        def parts(fresh: tuple[Bar, View]) -> str | Callable[[], str]:
            (bar, own), earlier = fresh, shown.pop() if shown else None
            shown.append(fresh)
            html = "" if earlier and earlier[0] == bar else self.render("bar.html", bar=bar)
            if earlier and earlier[1] == own:
                return html
            if isinstance(render, str):
                return html + self.render(render, view=own)
            return lambda: html + render(own)

        return self.streams.open(topic, lambda: (self.bar(), view()), parts, pause_s)
