"""The `judge` command: its subcommands, and how errors become exit statuses."""

import io
import signal
import sys
import traceback
from typing import Annotated

import typer

from judge import __version__
from judge.cli import (
    archive,
    doctor,
    export,
    generate,
    grade,
    importing,
    init,
    join,
    new,
    publish,
    schema,
    serve,
    stress,
    submit,
    test,
    verify,
    worker,
)
from judge.cli.status import Status
from judge.cli.terminal import warn
from judge.core.errors import InputError, JudgeError, ProblemFault

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (
    init.init,
    grade.grade,
    test.test,
    doctor.doctor,
    publish.publish,
    serve.serve,
    join.join,
    submit.submit,
    archive.archive,
    new.new,
    schema.schema,
    generate.generate,
    verify.verify,
    stress.stress,
    worker.worker,
    export.export,
):
    app.command()(command)
app.command("import")(importing.import_)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"judge {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """A programming-contest judge for events held in one room."""


_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def _interrupt(*_: object) -> None:
    for number in _STOP_SIGNALS:  # A second Ctrl-C must not cut the clean-up short.
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    for number in _STOP_SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, _interrupt)
    try:
        app(prog_name="judge")
    except InputError as error:
        warn(str(error))
        sys.exit(Status.BAD_INPUT)
    except ProblemFault as error:
        warn(f"{error}\nThe problem was not changed.")
        sys.exit(Status.FAILED)
    except JudgeError as error:
        warn(f"judge: {error}")
        sys.exit(Status.JUDGE_FAULT)
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        warn(f"{place}{error.strerror or error}\n  fix: check the path, permissions and free space")
        sys.exit(Status.BAD_INPUT if error.filename else Status.JUDGE_FAULT)
    except Exception:
        warn(f"{traceback.format_exc()}judge: this is a bug in judge; please report it")
        sys.exit(Status.JUDGE_FAULT)
