"""Checks that every page has to pass in a real browser."""

import contextlib
import http.server
import threading
from functools import partial

from playwright.sync_api import expect

from support import ROOT, missing

AXE = ROOT / ".venv/node_modules/axe-core/axe.min.js"
PHONE = {"width": 375, "height": 700}


def watch(page, origin):
    """A list that gathers console errors, failed requests and requests to other origins."""
    faults = []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
    page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
    return faults


def overflow(page):
    return page.evaluate("document.documentElement.scrollWidth - innerWidth")


def serious_findings(page):
    if not AXE.exists():
        missing("axe-core (npm install --no-save --prefix .venv axe-core)")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    serious = (item for item in found if item["impact"] in ("serious", "critical"))
    return [(item["id"], item["nodes"][0]["html"][:200]) for item in serious]


def check(page):
    assert (overflow(page), serious_findings(page)) == (0, [])


def joined(visit, url, name, **options):
    page = visit(url, **options)
    page.fill("[name=name]", name)
    page.press("[name=name]", "Enter")
    expect(page.locator(".bar")).to_be_visible()
    return page


class _Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextlib.contextmanager
def serve_folder(folder):
    with http.server.ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(_Quiet, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
