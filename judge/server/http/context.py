"""One request: who is asking, in which language, and how to answer with a page."""

import asyncio
import base64
import contextlib
import hashlib
import hmac
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import cached_property, lru_cache
from typing import Any

from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.datastructures import FormData
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from judge.contest.model import Contestant
from judge.event.notifier import Topic
from judge.event.problems import ProblemVersion
from judge.event.service import EventService, new_token
from judge.report.i18n import LOCALES
from judge.report.templating import environment
from judge.server.http.errors import MAX_REQUEST_BYTES, MAX_STREAMS, HttpError, not_found

_COOKIE_S = 30 * 24 * 3600


def same(given: str, secret: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), secret.encode())


def field(form: FormData, name: str) -> str:
    value = form.get(name, "")
    return value if isinstance(value, str) else ""


class RequestContext:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.room: EventService = request.app.state.room
        self.client = request.client.host if request.client else ""

    def _cookie_name(self, role: str) -> str:
        """Cookies ignore ports, so each event names its own."""
        return f"{role}-{hashlib.sha256(self.room.organiser_token.encode()).hexdigest()[:8]}"

    @cached_property
    def _sent_token(self) -> str:
        """From `Authorization`, as a bearer token or as the password."""
        scheme, _, value = self.request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "basic":
            with contextlib.suppress(ValueError):
                return base64.b64decode(value).decode().partition(":")[2]
        return value

    def _token(self, role: str) -> str:
        # Programs sign in by header alone, so no other site's page can act through those routes.
        if self.is_program:
            return self._sent_token
        return self.request.cookies.get(self._cookie_name(role), "")

    @property
    def is_program(self) -> bool:
        return self.request.url.path.startswith(
            ("/api", "/client/")
        ) or "json" in self.request.headers.get("content-type", "")

    def holder_of(self, token: str) -> Contestant | None:
        present = self.room.store.records.present if token else ()
        return next((who for who in present if same(token, who.token)), None)

    @property
    def me(self) -> Contestant | None:
        return self.holder_of(self._token("contestant"))

    @cached_property
    def is_organiser(self) -> bool:
        return same(self._token("organiser"), self.room.organiser_token)

    def contestant(self) -> Contestant:
        if who := self.me:
            return who
        raise HttpError(403, "Join first, with the link or the QR code on the screen.")

    def member(self) -> None:
        if not self.is_organiser:
            self.contestant()

    def organiser(self) -> None:
        if not self.is_organiser:
            raise HttpError(403, "Open the organiser's link that `judge serve` printed.")

    def edition(self) -> ProblemVersion:
        """The problem in the address. One that is not open yet is as good as absent."""
        self.member()
        room, key = self.room, self.request.path_params["key"]
        editions = room.shelf.editions.values() if self.is_organiser else room.open_editions()
        if edition := next((e for e in editions if e.key == key), None):
            return edition
        raise not_found()

    def csrf(self, role: str) -> str:
        return hmac.new(self._token(role).encode(errors="replace"), b"form", "sha256").hexdigest()

    async def form(self, role: str | None) -> FormData:
        """The posted form, which has to come from a page that `role` was given."""
        form = await self.request.form(max_fields=50, max_part_size=MAX_REQUEST_BYTES)
        if role and not same(field(form, "csrf"), self.csrf(role)):
            raise HttpError(403, "This form is out of date. Reload the page, and send it again.")
        return form

    @cached_property
    def locale(self) -> str:
        request = self.request
        asked = re.findall(r"\b[a-z]{2}\b", request.headers.get("accept-language", ""))
        wishes = (request.query_params.get("lang"), request.cookies.get("lang"), *asked)
        return next((wish for wish in wishes if wish in LOCALES), "en")

    def render(self, template: str, **context: Any) -> str:
        room = self.room
        return (
            environment(self.locale, "judge.server")
            .get_template(template)
            .render(
                site=room.event,
                root="/",
                home="/",
                versions={locale: f"?lang={locale}" for locale in LOCALES},
                visit=self,
                room=room,
                contest=room.contest,
                now=time.time(),
                new_key=new_token,
                **context,
            )
        )

    def page(self, template: str, status: int = 200, **context: Any) -> Response:
        response = HTMLResponse(self.render(template, **context), status)
        if "lang" in self.request.query_params:
            response.set_cookie("lang", self.locale, _COOKIE_S, samesite="lax")
        return response

    def sign_in(self, role: str, token: str, target: str) -> Response:
        response = see(target)
        response.set_cookie(
            self._cookie_name(role), token, _COOKIE_S, httponly=True, samesite="lax"
        )
        return response

    def stream(
        self, topic: Topic, html: Callable[[], Awaitable[str]], pause_s: float = 0.05
    ) -> Response:
        """Send `html()` now, and again whenever it has changed."""
        notifier = self.room.notifier
        if notifier.listeners >= MAX_STREAMS:
            raise HttpError(503, "Too many pages are open.")

        async def events() -> AsyncIterator[bytes]:
            sent = None
            with notifier.listen(topic) as changed, contextlib.suppress(HttpError):
                yield ServerSentEvent(str(time.time()), event="time", retry=2000).encode()
                while True:
                    changed.clear()
                    if (fresh := await html()) != sent:
                        sent = fresh
                        yield _encoded(fresh)
                    await asyncio.sleep(pause_s)
                    await changed.wait()

        return EventSourceResponse(events(), send_timeout=30)


@lru_cache(maxsize=16)
def _encoded(html: str) -> bytes:
    """Hundreds of boards are sent the same text."""
    return ServerSentEvent(html).encode()


def see(target: str) -> Response:
    return RedirectResponse(target, 303)
