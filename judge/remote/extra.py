"""The way in to this package, whose libraries are an extra."""

import importlib.util
from typing import TYPE_CHECKING

from judge.core.errors import mistake

if TYPE_CHECKING:
    from judge.remote.broker import Broker


def parse_broker(url: str) -> "Broker":
    if not all(map(importlib.util.find_spec, ("celery", "redis"))):
        remedy = "in a clone of judge, run: pip install '.[cluster]'"
        raise mistake(
            "--broker", "this needs Celery and Redis's client, which are not installed", remedy
        )
    from judge.remote.broker import Broker

    return Broker.parse(url)
