"""`judge install`."""

from pathlib import Path
from typing import Annotated

import typer

from judge.cli import options
from judge.cli.output.listener import TERMINAL
from judge.cli.output.terminal import indented, say, warn
from judge.core.errors import mistake
from judge.core.program import Language
from judge.event.graders import choose_sandbox
from judge.programs.installing.installer import open_installer, require_rattler
from judge.spec.event import Event, load_event
from judge.spec.fields import choose_from


def install(
    names: Annotated[
        list[str], typer.Argument(metavar="LANGUAGE...", help="Such as `ruby` or `nim`.")
    ],
    libraries: Annotated[
        list[str] | None,
        typer.Option("--with", metavar="PACKAGE", help="Add a library, such as numpy. Repeatable."),
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Undo an install.")] = False,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Install languages from conda-forge, for this user and without root."""
    event = load_event(folder)
    languages = [_language(name, event) for name in dict.fromkeys(names)]
    if remove:
        with open_installer(TERMINAL) as installer:
            for language in languages:
                was_there = installer.remove(language.id)
                say(f"{language.name} was {'removed' if was_there else 'not installed'}.")
        return
    require_rattler()
    sandbox = choose_sandbox(event.private_folders(), backend, no_sandbox, warn)
    with open_installer(TERMINAL) as installer:
        for language in languages:
            health = installer.install(language, tuple(libraries or ()), sandbox)
            say(f"{language.name} is installed: {health.version}")
            if health.advice:
                warn(f"warning: it fails at\n{indented(health.advice)}")


def _language(name: str, event: Event) -> Language:
    known = {language.id: language for language in event.languages}
    if name not in known:
        raise mistake(name, "there is no such language", choose_from(name, [*known]))
    return known[name]
