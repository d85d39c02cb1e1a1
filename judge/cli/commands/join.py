"""`judge join`."""

import re
import secrets
from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.output.terminal import say
from judge.client.connection import EventClient
from judge.core.errors import mistake

_LINK = re.compile(r"(https?://[\w.\-\[\]:]+)/(join|resume)/([\w-]+)/?", re.ASCII)
_RETRY_S = 15


def join(
    url: Annotated[
        str | None, typer.Argument(metavar="[URL]", help="The join link, or your personal link.")
    ] = None,
    name: Annotated[str | None, typer.Option(metavar="NICK", help="Your nickname.")] = None,
    folder: options.EventFolder = Path(),
) -> None:
    """Join an event, and fetch its samples into this folder. With no URL, fetch them again."""
    client = EventClient.of(folder)
    if client is None and any((folder / "problems").glob("*")):
        raise mistake(
            folder.resolve(), "this folder has problems of its own", "join from an empty one"
        )
    if url is not None:
        client = _enter(url, name, client, folder)
    if client is None:
        raise mistake(
            "judge join", "this folder has joined no event", "give the join link and --name"
        )
    answer = client.fetch_problems(folder, _RETRY_S)
    say(f"You are in as {answer['name']}. Problems: {', '.join(answer['problems']) or 'none yet'}.")
    if answer["phase"] == "before":
        say("Run `judge join` again at the start, for the rest.")
    say(f"Your own link, for a browser or another machine: {client.server}/resume/{client.token}")
    say("Next: judge test PROBLEM FILE, then judge submit PROBLEM FILE --wait")


def _enter(url: str, name: str | None, earlier: EventClient | None, folder: Path) -> EventClient:
    if not (link := _LINK.fullmatch(url if "://" in url else f"http://{url}")):
        raise mistake(url, "this is not a join link", "it looks like http://HOST:PORT/join/CODE")
    server, kind, secret = link.groups()
    if kind == "resume":
        client = EventClient(server, secret, {})
        client.ask("/client/event", retry_s=_RETRY_S)
        client.save(folder)
        return client
    if name is None:
        raise mistake("judge join", "a nickname is needed", "add --name NICK")
    # Saved first and kept, so that neither a lost answer nor a new address costs the name.
    client = EventClient(server, earlier.token if earlier else secrets.token_urlsafe(24), {})
    if earlier is None:
        client.save(folder)
    client.ask(f"/join/{secret}", {"name": name, "token": client.token}, _RETRY_S)
    client.save(folder)
    return client
