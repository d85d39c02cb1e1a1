"""Cases in the two forms that doukaku participants paste into their programs."""

import json
from collections.abc import Iterable

Pair = tuple[str, str]


def data_json(event_id: str, pairs: Iterable[Pair]) -> str:
    cases = [{"number": n, "src": src, "expected": answer} for n, (src, answer) in enumerate(pairs)]
    data = {"event_id": event_id, "event_url": "", "test_data": cases}
    return json.dumps(data, ensure_ascii=False, indent=1) + "\n"


def test_calls(pairs: Iterable[Pair]) -> list[str]:
    """Lines that most languages take as they are, JSON's escapes included."""
    literals = ([json.dumps(text, ensure_ascii=False) for text in pair] for pair in pairs)
    return [f"test( {src}, {answer} );\n" for src, answer in literals]


def test_table(pairs: Iterable[Pair]) -> str:
    return "".join(f"/*{n}*/ {call}" for n, call in enumerate(test_calls(pairs)))
