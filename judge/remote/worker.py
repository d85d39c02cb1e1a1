"""One slot of a worker: a Celery consumer that grades one job at a time, and says that it lives."""

import contextlib
import json
import logging
import math
import os
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import redis
from celery import bootsteps
from pydantic import ValidationError

from judge import __version__
from judge.core.adapters import adapter
from judge.core.errors import InputError, JudgeError
from judge.core.program import Language
from judge.core.results import Grade
from judge.programs.installing.installation import last_install
from judge.remote import keys
from judge.remote.blobs import BadBlob
from judge.remote.broker import TASK, Broker
from judge.remote.roster import Heartbeat
from judge.remote.wire import LANGUAGES, JobMessage, queue_for

_REPLY_TRIES = 30
# A self-test may have failed only because the machine was in trouble.
_REEXAMINE_S = 30


class Slot:
    """`grade` does the work, and `can_run` tells whether a language works on this machine.

    `find_languages` gives the ids of those that are installed, without trying them.
    """

    def __init__(
        self,
        broker: Broker,
        heartbeat: Heartbeat,
        grade: Callable[[JobMessage], Grade],
        can_run: Callable[[Language], bool],
        find_languages: Callable[[], list[str]] = list,
    ) -> None:
        self._client, self._celery = broker.connect(), broker.celery()
        self._heartbeat, self._grade, self._can_run = heartbeat, grade, can_run
        self._find_languages, self._last_install = find_languages, last_install()
        self._found = heartbeat.languages = find_languages()
        self._works: dict[Language, bool] = {}
        self._id = os.urandom(8).hex()
        self._stopping = threading.Event()

    def serve(self) -> None:
        """Until KeyboardInterrupt. A job that this cuts short is sent to another worker."""
        slot = self

        def work(job_id: str) -> None:  # Celery wants a plain function.
            slot._work(job_id)

        class Subscriptions(bootsteps.StartStopStep):
            requires = ("celery.worker.consumer.tasks:Tasks",)

            def start(self, consumer: Any) -> None:
                self._timer = consumer.timer.call_repeatedly(0.2, slot._subscribe, (consumer,))

            def stop(self, consumer: Any) -> None:
                if timer := getattr(self, "_timer", None):
                    timer.cancel()

        app: Any = self._celery
        app.task(name=TASK)(work)
        app.steps["consumer"].add(Subscriptions)
        app.set_current()
        # Celery's own log repeats each attempt to reconnect, with a traceback.
        for name in ("celery", "kombu"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        for loop in (self._keep_beating, self._keep_examining):
            threading.Thread(target=loop, daemon=True).start()
        try:
            # The solo pool acknowledges at once; a pool of threads does so only at its next poll.
            flags = {f"without_{step}": True for step in ("gossip", "mingle", "heartbeat")}
            app.WorkController(pool_cls="solo", concurrency=1, hostname=self._id, **flags).start()
        finally:
            self._stopping.set()
            with contextlib.suppress(redis.RedisError):
                self._client.delete(keys.slot(self._id))

    def _subscribe(self, consumer: Any) -> None:
        for queue, can in self._heartbeat.queues.items():
            if consumer.task_consumer and can != consumer.task_consumer.consuming_from(queue):
                (consumer.add_task_queue if can else consumer.cancel_task_queue)(queue)

    def _keep_beating(self) -> None:
        """In a thread of its own, so that a long job is not taken for a lost one."""
        while not self._stopping.is_set():
            with contextlib.suppress(redis.RedisError):
                steps = self._client.pipeline()
                steps.set(
                    keys.slot(self._id), self._heartbeat.model_dump_json(), ex=keys.SLOT_LIFE_S
                )
                steps.sadd(keys.SLOTS, self._id).execute()
            self._stopping.wait(keys.BEAT_S)

    def _keep_examining(self) -> None:
        """Try the languages of each new queue here, as the event defines them.

        After a `judge install` on this machine, every queue is new again.
        """
        due: dict[str, float] = {}
        while not self._stopping.wait(0.2):
            if (latest := last_install()) != self._last_install:
                self._last_install, self._found, due = latest, self._find_languages(), {}
                self._works = {}
            with contextlib.suppress(redis.RedisError):
                for name in map(bytes.decode, self._client.hkeys(keys.QUEUES)):
                    if time.monotonic() >= due.get(name, 0) and (
                        text := self._client.hget(keys.QUEUES, name)
                    ):
                        can = self._examine(name, text)
                        self._heartbeat.queues = self._heartbeat.queues | {name: can}
                        due[name] = math.inf if can else time.monotonic() + _REEXAMINE_S
                # Last, as a coordinator sends what it had skipped when it sees the language.
                self._heartbeat.languages = self._languages()

    def _languages(self) -> list[str]:
        tried = {language.id for language in self._works}
        working = (language.id for language, works in self._works.items() if works)
        return sorted({*self._found} - tried | {*working})

    def _examine(self, queue: str, text: bytes) -> bool:
        try:
            languages = LANGUAGES.validate_json(text)
        except ValidationError:
            return False
        ours = {queue_for(languages, sandbox) for sandbox in (self._heartbeat.sandbox, "none")}
        if queue not in ours:
            return False
        self._works |= {language: self._can_run(language) for language in languages}
        return all(self._works[language] for language in languages)

    def _work(self, job_id: str) -> None:
        # With no message, its coordinator has gone or has had an answer.
        if not (text := self._client.get(keys.job(job_id))):
            return
        message = JobMessage.model_validate_json(text)
        self._heartbeat.job = job_id
        try:
            self._reply(
                message, {"job": job_id, "news": "started", "sandbox": self._heartbeat.sandbox}
            )
            self._reply(message, {"job": job_id, **self._outcome(message)})
        finally:
            self._heartbeat.job = None

    def _outcome(self, message: JobMessage) -> dict[str, Any]:
        try:
            grade = replace(self._grade(message), worker=self._heartbeat.worker)
        except (BadBlob, redis.RedisError):
            return {"news": "bad blob"}
        except (InputError, JudgeError, OSError) as error:
            fault = f"on the worker {self._heartbeat.worker}: {error}"
            return {"fault": fault, "may_pass": isinstance(error, OSError)}
        self._heartbeat.done += 1
        return {"grade": adapter(Grade).dump_python(grade, mode="json")}

    def _reply(self, message: JobMessage, reply: dict[str, Any]) -> None:
        for _ in range(_REPLY_TRIES):
            with contextlib.suppress(redis.RedisError):
                steps = self._client.pipeline().rpush(message.reply_to, json.dumps(reply))
                steps.expire(message.reply_to, keys.JOB_LIFE_S).execute()
                return
            time.sleep(keys.BEAT_S)


def first_heartbeat(worker: str, sandbox: str) -> Heartbeat:
    return Heartbeat(
        worker=worker,
        version=__version__,
        sandbox=sandbox,
        languages=[],
        queues={},
        job=None,
        done=0,
    )
