"""What we keep in Redis beside Celery's queues. All of it can be lost and sent again."""

# A hash from a queue's name to the languages that its jobs need.
QUEUES = "judge:queues"
# A set of worker slots' ids, each with a key of its own that lasts while it lives.
SLOTS = "judge:slots"

BEAT_S = 1.0
SLOT_LIFE_S = 6
JOB_LIFE_S = 30
BLOB_LIFE_S = 24 * 3600


def slot(slot_id: str) -> str:
    return f"judge:slot:{slot_id}"


def job(job_id: str) -> str:
    return f"judge:job:{job_id}"


def blob(digest: str) -> str:
    return f"judge:blob:{digest}"
