"""The JSON Schemas of problem.yaml and event.yaml, for editors."""

from typing import Any, Literal

from judge.spec.event_schema import EventSchema
from judge.spec.problem_schema import ProblemSchema


def json_schema(kind: Literal["problem", "event"]) -> Any:
    found = (ProblemSchema if kind == "problem" else EventSchema).model_json_schema()
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"{kind}.yaml"}
    return _widened(found) | header


def _widened(part: Any) -> Any:
    """We read every scalar as text, but an editor takes an unquoted `11` for a number."""
    if isinstance(part, list):
        return [_widened(item) for item in part]
    if not isinstance(part, dict):
        return part
    if part.get("type") == "string" and not {"enum", "const"} & set(part):
        return part | {"type": ["string", "number", "boolean", "null"]}
    return {key: _widened(value) for key, value in part.items()}
