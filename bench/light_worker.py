"""A real worker slot that runs nothing and accepts every case, to load the coordinator."""

import contextlib
import os
import sys

from judge.core.results import CaseResult, Grade, Usage, Verdict
from judge.remote.broker import Broker
from judge.remote.wire import JobMessage
from judge.remote.worker import Slot, first_heartbeat

CASES = tuple(CaseResult(str(n), Verdict.AC, Usage(0.01, 0.01, 9 << 20)) for n in range(100))


def accept(message: JobMessage) -> Grade:
    return Grade("p", message.name, message.role, "python", CASES, Usage(1.0, 1.0, 9 << 20))


if __name__ == "__main__":
    heartbeat = first_heartbeat(f"light-{os.getpid()}", "none")
    with contextlib.suppress(KeyboardInterrupt):
        Slot(Broker.parse(sys.argv[1]), heartbeat, accept, lambda _: True).serve()
