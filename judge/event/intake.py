"""Checking and storing what people send: names, texts and submissions."""

import hashlib
import re
import time
import unicodedata
from collections.abc import Sequence

from judge.contest.model import Contestant, Submission, Upload
from judge.core.files import is_safe_path
from judge.core.problem import Problem
from judge.core.program import SourceFile
from judge.core.text.units import show_bytes
from judge.event.service import EventService
from judge.server.http import errors as limit
from judge.server.http.errors import HttpError
from judge.spec.source import make_source
from judge.store.events import NameTaken

NAME_TAKEN = "That name is taken. If it is yours, use the link on your page, or ask the organiser."


def clean_name(text: str) -> str:
    """Normalised and with nothing invisible, so that one name cannot pass for another."""
    name = " ".join(unicodedata.normalize("NFKC", text).split())
    is_invisible = (
        re.search("[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]", name) or not name.isprintable()
    )
    if is_invisible or not 0 < len(name) <= limit.MAX_NAME_CHARACTERS:
        raise HttpError(400, f"A name needs 1 to {limit.MAX_NAME_CHARACTERS} visible characters.")
    return name


def clean_text(text: str, *, may_be_empty: bool = False) -> str:
    text = text.replace("\r\n", "\n").strip()
    if not (text or may_be_empty) or len(text) > limit.MAX_TEXT_CHARACTERS:
        raise HttpError(400, f"The text needs 1 to {limit.MAX_TEXT_CHARACTERS} characters.")
    return text


def admit(room: EventService, name: str, token: str) -> Contestant:
    if len(room.store.records.contestants) >= limit.MAX_CONTESTANTS:
        raise HttpError(409, "The event is full.")
    try:
        contestant = room.store.join(clean_name(name), token)
    except NameTaken:
        raise HttpError(409, NAME_TAKEN) from None
    if contestant.removed:
        raise HttpError(403, "The organiser has removed you from this event.")
    room.notifier.notify()
    return contestant


def reported_outputs(problem: Problem, outputs: Sequence[str]) -> dict[str, str]:
    """Pair one output for each sample with that sample."""
    samples = [case for case in problem.cases if case.sample]
    if not samples or len(outputs) != len(samples):
        raise HttpError(
            400, f"This problem has {len(samples)} samples, but {len(outputs)} outputs came."
        )
    return {case.input.digest: text for case, text in zip(samples, outputs, strict=True)}


def check_files(files: Sequence[SourceFile], is_folder: bool) -> None:
    if not any(file.data.strip() for file in files):
        raise HttpError(400, "The submission is empty. Choose a file, or paste your code.")
    if (
        sum(len(f.data) for f in files) > limit.MAX_UPLOAD_BYTES
        or len(files) > limit.MAX_UPLOAD_FILES
    ):
        size = show_bytes(limit.MAX_UPLOAD_BYTES)
        raise HttpError(
            413, f"A submission may have {size} in {limit.MAX_UPLOAD_FILES} files at most."
        )
    paths = [file.path for file in files]
    clashes = any(other.startswith(f"{path}/") for path in paths for other in paths)
    is_plain = all(map(is_safe_path, paths)) and (
        is_folder or (len(paths) == 1 and "/" not in paths[0])
    )
    if clashes or not is_plain or len(set(paths)) < len(paths):
        raise HttpError(400, "Each file needs a plain name of its own.")


def take(
    room: EventService,
    who: Contestant,
    problem: Problem,
    upload: Upload,
    key: str,
    minute: float | None = None,
) -> Submission:
    """Returns once it is on disk. `minute` is for a file that was handed over earlier."""
    check_files(upload.files, upload.is_folder)
    # With the content in it, a form that the Back button brought back can send something new.
    key = hashlib.sha256(repr((key, problem.slug, upload)).encode()).hexdigest()
    if earlier := room.store.find_submission(who.id, key):
        return earlier
    # A rejudge is not the contestant's doing.
    if sum(s.contestant == who.id and s.round == 1 for s in room.waiting()) >= limit.MAX_WAITING:
        raise HttpError(
            429, f"You have {limit.MAX_WAITING} submissions waiting. Let those finish first."
        )
    language = make_source("", upload.files, upload.is_folder, room.event.languages).language
    now = time.time()
    contest_s = room.contest.clock.elapsed(now) if minute is None else minute * 60
    submission = room.store.submit(
        who.id, key, problem.slug, language.id if language else "", upload, now, contest_s
    )
    room.queue.wake()
    room.notifier.notify(who.id)
    return submission
