"""`judge serve`."""

import contextlib
import io
from pathlib import Path
from typing import Annotated

import segno
import typer

from judge.cli import options
from judge.cli.output.terminal import say, show, warn
from judge.cli.running import open_grader
from judge.event.service import EventService
from judge.server import hosting
from judge.spec.event import load_event
from judge.store.events import EventStore


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")
    ] = 8000,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let other machines on the network join.")
    ] = False,
    jobs: options.Jobs = None,
    broker: options.BrokerUrl = None,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Host the event until Ctrl-C."""
    event = load_event(folder)
    event.problem_folders()
    with (
        hosting.sole_server(event.state_folder),
        open_grader(event, backend, no_sandbox, broker_url=broker, worker_wait_s=None) as grader,
        contextlib.closing(EventStore(event.database)) as store,
        contextlib.closing(EventService(event, store, grader, warn)) as room,
    ):
        room.shelf.open()
        for slug, error in room.shelf.errors.items():
            warn(f"{error}\nwarning: {slug} is broken, so its last good version stays in force")
        with hosting.listen(port, lan) as listener:
            port = listener.getsockname()[1]
            hosts = [*event.rules.hosts[:1], *hosting.lan_addresses()] if lan else []
            room.address = f"http://{hosts[0] if hosts else '127.0.0.1'}:{port}"
            room.queue.start(lambda: jobs or grader.executor.capacity())
            room.draw_figures()
            segno.make_qr(room.join_url).terminal(code := io.StringIO(), compact=True)
            show(code.getvalue())
            for other in hosts[1:]:
                say(f"This machine is also at {other}.")
            if not hosts:
                say(
                    "Only this machine can join: "
                    + ("it is on no network." if lan else "see --lan.")
                )
            say(f"Join:      {room.join_url}")
            say(f"Board:     {room.address}/board")
            # On loopback, so that the secret never crosses the network.
            console = f"http://127.0.0.1:{port}/organiser/{room.organiser_token}"
            say(f"Organiser: {console}  (keep this secret)")
            with contextlib.suppress(KeyboardInterrupt):
                hosting.serve_forever(room, listener)
    say("Stopped. Everything is saved; `judge serve` carries on from here.")
