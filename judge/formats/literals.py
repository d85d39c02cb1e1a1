"""String literals, as far as languages agree on them."""

import re
from pathlib import Path

from judge.core.errors import mistake

LITERAL = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_ESCAPE = re.compile(r"(?:\\u[0-9a-fA-F]{4})++|\\.")
_ESCAPES = dict(zip("\"'\\#/$ntrbf", "\"'\\#/$\n\t\r\b\f", strict=True))


def literal_value(path: Path, literal: str, line: int) -> str:
    def unescape(found: re.Match[str]) -> str:
        escape = found[0]
        # Between single quotes, `\n` is a newline in Python and two characters in Ruby.
        if literal[0] == '"' or escape[1] in "'\\":
            if len(escape) > 2:
                units = bytes.fromhex(escape.replace("\\u", ""))
                return units.decode("utf-16-be", "surrogatepass")
            if escape[1] in _ESCAPES:
                return _ESCAPES[escape[1]]
        cause = f"languages differ on what `{escape:.6}` means here"
        raise mistake(path, cause, "use double quotes and JSON's escapes", line)

    return _ESCAPE.sub(unescape, literal[1:-1])
