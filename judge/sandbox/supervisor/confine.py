"""Putting a Linux supervisor, and so its programs, under a back end's restrictions."""

from __future__ import annotations

import resource

from judge.sandbox.supervisor import linux, procfs, start

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Where the limit on processes also counts the user's others, they need room to grow.
_SPARE_PROCESSES = 1024


def confine(settings: dict[str, Any]) -> start.Start:
    """Returns the way to start programs from now on."""
    ruleset = linux.Ruleset(*settings["landlock"]) if "landlock" in settings else None
    folders = [settings["scratch"], *settings["writable"]]
    alone = linux.drop_privileges(folders, keep_reading=ruleset is not None)
    # One more than the quota, so that the watch sees it passed; and one for ourselves.
    processes = settings["processes"] + 2
    if not (alone or settings.get("own_process_count")):
        running = int(procfs.read("/proc/loadavg").split()[3].partition(b"/")[2])
        processes += running + _SPARE_PROCESSES
    start.set_limit(resource.RLIMIT_NPROC, processes)
    seccomp = linux.Filter(settings["seccomp"])
    if ruleset:
        # We stay outside the program's Landlock domain, which is what shields us from it.
        return start.forker([ruleset.enforce, seccomp.enforce])
    seccomp.enforce()
    return start.spawn
