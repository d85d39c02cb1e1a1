"""`judge doctor`."""

import contextlib
import json
from dataclasses import asdict
from pathlib import Path

import typer

from judge.cli import options
from judge.cli.cluster import parse_broker
from judge.cli.output.progress import progress_bar
from judge.cli.output.terminal import indented, say, show, styled
from judge.cli.running import choose_sandbox
from judge.cli.status import Status
from judge.core.errors import JudgeError
from judge.core.program import Language
from judge.core.text.excerpt import printable
from judge.grading.batch import stoppable_pool
from judge.grading.executor import core_count
from judge.programs.builder import Builder
from judge.programs.survey import LanguageHealth, examine
from judge.sandbox.audit import audit
from judge.sandbox.choose import backends, probe
from judge.sandbox.sandbox import Sandbox
from judge.spec.event import load_event

_COLOURS = {"on": "green", "ok": "green", "off": "red", "broken": "red"}


def doctor(
    as_json: options.Json = False,
    broker: options.BrokerUrl = None,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Try the sandbox and each language; say what is missing and how to get it."""
    if broker is not None:
        _list_workers(broker, as_json)
        return
    event = load_event(folder)
    tried = []
    for candidate in backends():
        failure = probe(Sandbox(candidate))
        advice = f"{failure}; to fix it, {candidate.advice(failure)}" if failure else ""
        tried.append({"name": candidate.name, "works": not failure, "advice": advice})
    sandbox = None
    with contextlib.suppress(JudgeError):
        sandbox = choose_sandbox(event.private_folders(), backend, no_sandbox)
    protections = audit(sandbox) if sandbox else []
    languages = _examine_all(event.languages, sandbox)
    if as_json:
        found = {
            "sandbox": sandbox and sandbox.name,
            "backends": tried,
            "protections": list(map(asdict, protections)),
            "languages": list(map(asdict, languages)),
        }
        print(json.dumps(found))
    else:
        say(
            f"Sandbox: {sandbox.name if sandbox else 'none works; see below, or pass --no-sandbox'}"
        )
        for entry in tried:
            _row("ok" if entry["works"] else "missing", f"{entry['name']:<12}{entry['advice']}")
        say("\nA program is stopped from:" if protections else "")
        for protection in protections:
            _row("on" if protection.on else "off", protection.description)
        say("\nLanguages:")
        for language in languages:
            _show_language(language)
    if sandbox is None:
        raise typer.Exit(Status.JUDGE_FAULT)


def _list_workers(url: str, as_json: bool) -> None:
    broker = parse_broker(url)
    from judge.remote.roster import read_heartbeats, summarise

    workers = summarise(read_heartbeats(broker.connect()))
    if as_json:
        print(json.dumps({"broker": str(broker), "workers": list(map(asdict, workers))}))
        return
    say(f"Workers on {broker}:" if workers else f"No worker is on {broker}. Start `judge worker`.")
    for worker in workers:
        load = f"{worker.busy} of {worker.slots} slots busy, {worker.done} jobs done"
        say(f"  {worker.name}: {load}; judge {worker.version}; sandbox: {worker.sandbox}")
        say(f"    {' '.join(worker.languages)}")


def _examine_all(languages: tuple[Language, ...], sandbox: Sandbox | None) -> list[LanguageHealth]:
    builder = Builder(sandbox) if sandbox else None
    with stoppable_pool(sandbox.stop if sandbox else lambda: None, core_count()) as pool:
        futures = [pool.submit(examine, language, builder) for language in languages]
        with progress_bar("Languages", len(futures), lambda: sum(f.done() for f in futures)):
            return [future.result() for future in futures]


def _row(status: str, text: str) -> None:
    show(" ", styled(f"{status:<8}", _COLOURS.get(status, "yellow")), printable(text).rstrip())


def _show_language(language: LanguageHealth) -> None:
    if language.status == "missing":
        _row(language.status, f"{language.name:<12}to get it: {language.advice}")
        return
    _row(language.status, f"{language.name:<12}{language.version}")
    if language.advice:
        say(indented(language.advice, " " * 11))
