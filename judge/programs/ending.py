"""How a run ended, in words."""

import signal

from judge.core.text.excerpt import excerpt
from judge.core.text.messages import Message
from judge.core.text.system_words import system_words
from judge.core.text.units import show_bytes, show_seconds
from judge.programs.program import Command
from judge.sandbox.types import Quota, Run


def describe_ending(run: Run, quota: Quota) -> Message:
    """Completes a sentence that starts with the program's name."""
    match run.exceeded:
        case "cpu":
            return Message.of("time-limit", limit=show_seconds(quota.cpu_s))
        case "wall":
            return Message.of("wall-limit", limit=show_seconds(quota.wall_s))
        case "memory":
            return Message.of("memory-limit", limit=show_bytes(quota.memory_bytes))
        case "output":
            return Message.of("output-limit", limit=show_bytes(quota.output_bytes))
        case "disk":
            return Message.of("file-limit", limit=show_bytes(quota.disk_bytes))
        case "processes":
            return Message.of("process-limit", limit=quota.processes)
    if run.status >= 0:
        return Message.of("exit-status", status=run.status)
    name = system_words(signal.strsignal(-run.status) or "")
    return Message.of("signal", number=-run.status, name=name)


def explain_failure(command: Command, run: Run, quota: Quota) -> str:
    """How one of the judge's or a problem's own programs ended, and what it said."""
    said = excerpt(command.tidy(run.stderr or run.stdout[:4000]), 2000)
    return f"it {describe_ending(run, quota)}\n{said}".strip()
