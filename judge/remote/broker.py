"""Reaching Redis, directly and through Celery, without ever showing its password."""

import os
import ssl
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

import redis
from celery import Celery
from redis.backoff import NoBackoff
from redis.retry import Retry

from judge.core.errors import JudgeError, mistake

PASSWORD_VARIABLE = "JUDGE_BROKER_PASSWORD"
TASK = "judge.grade"
_TIMEOUT_S = 5


@dataclass(frozen=True)
class Broker:
    host: str
    port: int
    database: int
    username: str | None
    password: str | None = field(repr=False)
    tls: dict[str, Any] | None

    @staticmethod
    def parse(url: str) -> "Broker":
        try:
            parts = urlsplit(url)
            port, database = parts.port or 6379, int(parts.path.lstrip("/") or 0)
            options = dict(parse_qsl(parts.query))
            if parts.scheme not in ("redis", "rediss") or not parts.hostname:
                raise ValueError
        except ValueError:  # Its message might quote the password.
            remedy = f"write redis://HOST:PORT/0, and put any password in {PASSWORD_VARIABLE}"
            raise mistake("--broker", "this is not a Redis URL", remedy) from None
        authority = options.pop("ssl_ca_certs", None)
        if (
            options.pop("ssl_cert_reqs", "required").lower() not in ("required", "cert_required")
            or options
        ):
            remedy = "the certificate is always checked; `?ssl_ca_certs=FILE` names who signed it"
            raise mistake("--broker", "the URL has an option that is not supported", remedy)
        if parts.query and parts.scheme != "rediss":
            raise mistake(
                "--broker", "this has TLS options, but would not use TLS", "write rediss://"
            )
        # Left to itself, Celery checks neither the certificate nor the name on it.
        tls = {
            "ssl_cert_reqs": ssl.CERT_REQUIRED,
            "ssl_check_hostname": True,
            "ssl_ca_certs": authority,
        }
        password = unquote(parts.password or "") or os.environ.get(PASSWORD_VARIABLE) or None
        username = unquote(parts.username or "") or None
        return Broker(
            parts.hostname,
            port,
            database,
            username,
            password,
            tls if parts.scheme == "rediss" else None,
        )

    def _url(self, secret: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        login = f"{quote(self.username or '', safe='')}{secret}@" if self.username or secret else ""
        return f"{'rediss' if self.tls else 'redis'}://{login}{host}:{self.port}/{self.database}"

    def __str__(self) -> str:
        return self._url("")

    def connect(self) -> Any:
        """A client that has been seen to work. It reconnects by itself."""
        client = redis.Redis(
            self.host,
            self.port,
            self.database,
            username=self.username,
            password=self.password,
            socket_timeout=_TIMEOUT_S,
            socket_connect_timeout=_TIMEOUT_S,
            retry=Retry(NoBackoff(), 1),  # Callers know better when to try again.
            ssl=bool(self.tls),
            **(self.tls or {}),
        )
        try:
            client.ping()
        except redis.AuthenticationError:
            raise JudgeError(f"{self} refused the password; set {PASSWORD_VARIABLE}") from None
        except (redis.RedisError, OSError) as error:
            raise JudgeError(f"cannot reach the broker {self}: {error}") from None
        return client

    def celery(self) -> Celery:
        # These would override the settings below, and with them the checks.
        for name in ("CELERY_BROKER_URL", "CELERY_BROKER_READ_URL", "CELERY_BROKER_WRITE_URL"):
            os.environ.pop(name, None)
        app = Celery("judge", set_as_current=False)
        app.conf.update(
            broker_url=self._url(f":{quote(self.password, safe='')}" if self.password else ""),
            broker_use_ssl=self.tls,
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            broker_transport_options={
                "socket_timeout": _TIMEOUT_S,
                "socket_connect_timeout": _TIMEOUT_S,
            },
            accept_content=["json"],
            task_serializer="json",
            task_acks_late=True,
            task_default_queue="judge.idle",
            task_ignore_result=True,
            task_publish_retry=False,
            worker_prefetch_multiplier=1,
            worker_enable_remote_control=False,
            worker_redirect_stdouts=False,
        )
        return app
