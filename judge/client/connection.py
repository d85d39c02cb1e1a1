"""A contestant's folder, and its connection to the event's server."""

import base64
import json
import time
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from judge.cli.output.terminal import warn
from judge.core.errors import JudgeError, mistake
from judge.core.files import is_safe_path, write_atomically

RETRY_S = 60


def _file(root: Path) -> Path:
    return root / ".judge/contestant.json"


@dataclass(frozen=True)
class EventClient:
    """`unconfirmed` has, by content, the key of each submission that may not have arrived."""

    server: str
    token: str
    unconfirmed: dict[str, str]

    @staticmethod
    def of(root: Path) -> "EventClient | None":
        try:
            return EventClient(**json.loads(_file(root).read_bytes()))
        except FileNotFoundError:
            return None
        except (ValueError, TypeError):
            remedy = "delete it, and run `judge join` with your personal link"
            raise mistake(_file(root), "this file is damaged", remedy) from None

    def save(self, root: Path) -> None:
        _file(root).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(_file(root), [json.dumps(asdict(self)).encode()])

    def ask(self, path: str, body: Any = None, retry_s: float = RETRY_S) -> Any:
        """Every request is safe to repeat, so a bad connection is simply tried again."""
        import httpx

        deadline, pause_s = time.monotonic() + retry_s, 0.25
        headers = {"Authorization": f"Bearer {self.token}"}
        # The server is in the room: a proxy from the environment could not reach it.
        with httpx.Client(
            base_url=self.server,
            headers=headers,
            trust_env=False,
            timeout=httpx.Timeout(20, connect=4),
        ) as client:
            while True:
                try:
                    response = client.get(path) if body is None else client.post(path, json=body)
                    answer = response.json()
                    if response.is_success:
                        return answer
                    if response.is_client_error:
                        raise mistake(
                            self.server, answer["message"], "put that right, and try again"
                        )
                    trouble = answer["message"]
                except (httpx.HTTPError, ValueError, LookupError, TypeError) as error:
                    trouble = str(error) or type(error).__name__
                if time.monotonic() + pause_s > deadline:
                    raise JudgeError(
                        f"no answer from {self.server} ({trouble}). It is safe to run this again."
                    )
                if pause_s == 0.25:
                    warn(f"Trying again: {trouble}")
                time.sleep(pause_s)
                pause_s = min(2 * pause_s, 4)

    def fetch_problems(self, root: Path, retry_s: float = RETRY_S) -> Any:
        """Write the open problems' samples into the folder, and return the server's answer."""
        answer = self.ask("/client/event", retry_s=retry_s)
        for slug, files in answer["problems"].items():
            if "/" in slug or not all(map(is_safe_path, (slug, *files))):
                raise JudgeError(f"{self.server} sent a file name that leaves its folder")
            # One by one, as people keep their solutions here too. problem.yaml names the rest.
            for path in sorted(files, key=lambda path: path == "problem.yaml"):
                write_atomically(root / "problems" / slug / path, [base64.b64decode(files[path])])
        return answer
