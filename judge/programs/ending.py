"""How a run ended, in words."""

import signal

from judge.core.text.excerpt import excerpt
from judge.core.text.units import show_bytes, show_seconds
from judge.programs.program import Command
from judge.sandbox.types import Quota, Run


def describe_ending(run: Run, quota: Quota) -> str:
    """Completes a sentence that starts with the program's name."""
    match run.exceeded:
        case "cpu":
            return f"passed the time limit of {show_seconds(quota.cpu_s)}"
        case "wall":
            return (
                f"was still sleeping or waiting at the time limit of {show_seconds(quota.wall_s)}"
            )
        case "memory":
            return f"passed the memory limit of {show_bytes(quota.memory_bytes)}"
        case "output":
            return f"passed the output limit of {show_bytes(quota.output_bytes)}"
        case "disk":
            return f"passed the file size limit of {show_bytes(quota.disk_bytes)}"
        case "processes":
            return f"passed the limit of {quota.processes} processes and threads"
        case "starved":
            return "got too little CPU time to finish, because the machine is overloaded"
    if run.status >= 0:
        return f"exited with status {run.status}"
    return f"was ended by signal {-run.status} ({signal.strsignal(-run.status)})"


def explain_failure(command: Command, run: Run, quota: Quota) -> str:
    """How one of the judge's or a problem's own programs ended, and what it said."""
    said = excerpt(command.tidy(run.stderr or run.stdout[:4000]), 2000)
    return f"it {describe_ending(run, quota)}\n{said}".strip()
