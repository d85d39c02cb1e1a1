"""The user's mirrors, proxies and certificates.

py-rattler reads pixi's files and the usual variables by itself, but not conda's .condarc.
"""

import json
import os
from pathlib import Path

import rattler
import yaml
from pydantic import BaseModel, ValidationError

from judge.core.encoding import read_text
from judge.core.errors import mistake

CHANNEL = "conda-forge"
# A later one overrides an earlier.
_FILES = ("/etc/conda/.condarc", "~/.config/conda/.condarc", "~/.condarc", "~/.mambarc")


class _Condarc(BaseModel):
    channel_alias: str = ""
    custom_channels: dict[str, str] = {}
    mirrored_channels: dict[str, list[str]] = {}
    proxy_servers: dict[str, str | None] = {}
    ssl_verify: bool | str = True

    def mirrors(self) -> list[str]:
        base = self.custom_channels.get(CHANNEL) or self.channel_alias
        return self.mirrored_channels.get(CHANNEL) or [f"{base.rstrip('/')}/{CHANNEL}"] * bool(base)


def _read(path: Path) -> dict[str, object]:
    try:
        keys = {
            k: v for k, v in dict(yaml.safe_load(read_text(path)) or {}).items() if v is not None
        }
        return _Condarc.model_validate(keys).model_dump(exclude_unset=True)
    except ValidationError as error:
        first = error.errors()[0]
        raise mistake(path, f"`{first['loc'][0]}`: {first['msg']}", "correct it") from None
    except (yaml.YAMLError, TypeError, ValueError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else None
        cause = getattr(error, "problem", None) or "this is not a YAML map of settings"
        raise mistake(path, cause, "correct it, or move the file away", line) from None


def load_settings() -> rattler.Config:
    """It may set SSL_CERT_FILE, which is the only way to give py-rattler a certificate."""
    paths = (Path(name).expanduser() for name in (*_FILES, os.environ.get("CONDARC", "")))
    keys = {key: value for path in paths if path.is_file() for key, value in _read(path).items()}
    condarc, config = _Condarc.model_validate(keys), rattler.Config()
    if mirrors := condarc.mirrors():
        config.set("mirrors", json.dumps({rattler.Channel(CHANNEL).base_url: mirrors}))
    for scheme in ("http", "https"):
        if proxy := condarc.proxy_servers.get(scheme):
            config.set(f"proxy-config.{scheme}", proxy)
    if condarc.ssl_verify is False:
        config.set("tls-no-verify", "true")
    elif isinstance(condarc.ssl_verify, str) and condarc.ssl_verify != "truststore":
        bundle = Path(condarc.ssl_verify).expanduser()
        os.environ["SSL_CERT_DIR" if bundle.is_dir() else "SSL_CERT_FILE"] = str(bundle)
    return config.merge(rattler.Config.load_from_default_locations("pixi"))
