"""Which workers are alive, and what each is doing."""

from collections import defaultdict
from typing import Any

from pydantic import BaseModel, ValidationError

from judge import __version__
from judge.core.workers import WorkerStatus
from judge.remote import keys


class Heartbeat(BaseModel):
    """What one slot of a worker says every second. `queues` tells which it can and cannot serve."""

    worker: str
    version: str
    sandbox: str
    languages: list[str]
    queues: dict[str, bool]
    job: str | None
    done: int


def is_eligible(heartbeat: Heartbeat, own_sandbox: str) -> bool:
    """Whether a worker may take our jobs at all, whatever their languages."""
    return heartbeat.version == __version__ and (
        heartbeat.sandbox != "none" or own_sandbox == "none"
    )


def read_heartbeats(client: Any) -> list[Heartbeat]:
    slots = [slot.decode() for slot in client.smembers(keys.SLOTS)]
    heartbeats = []
    for slot, text in zip(slots, client.mget(map(keys.slot, slots)) if slots else (), strict=True):
        try:
            heartbeats.append(Heartbeat.model_validate_json(text or ""))
        except ValidationError:  # Gone, or of a version that speaks differently.
            client.srem(keys.SLOTS, slot)
    return heartbeats


def summarise(heartbeats: list[Heartbeat]) -> list[WorkerStatus]:
    slots = defaultdict(list)
    for heartbeat in heartbeats:
        slots[heartbeat.worker].append(heartbeat)
    return [
        WorkerStatus(
            name=name,
            version=own[0].version,
            sandbox=own[0].sandbox,
            slots=len(own),
            busy=sum(heartbeat.job is not None for heartbeat in own),
            done=sum(heartbeat.done for heartbeat in own),
            languages=tuple(own[0].languages),
        )
        for name, own in sorted(slots.items())
    ]
