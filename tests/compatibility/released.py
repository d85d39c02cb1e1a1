"""What release 0.1.0 left behind, and copies of it to work on."""

import json
import shutil
from pathlib import Path

from compatibility.observing import database_copy

FIXTURE = Path(__file__).with_name("release-0.1.0")
DATABASE = ".judge/event.db"


def recorded(name):
    return json.loads((FIXTURE / name).read_bytes())


def copy_of(name, parent):
    """It keeps its name, which is the contest's id in the API."""
    return shutil.copytree(FIXTURE / name, parent / name)


def released_rows(query):
    with database_copy(FIXTURE / "event" / DATABASE) as database:
        return database.execute(query).fetchall()
