"""`judge schema`."""

import json
from typing import Annotated, Any, Literal

import typer

from judge.spec.event_schema import EventSchema
from judge.spec.problem_schema import ProblemSchema


def schema(
    kind: Annotated[Literal["problem", "event"], typer.Argument(help="Which file.")] = "problem",
) -> None:
    """Print the JSON Schema of problem.yaml or event.yaml, for an editor."""
    found = (ProblemSchema if kind == "problem" else EventSchema).model_json_schema()
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": f"{kind}.yaml"}
    print(json.dumps(_widened(found) | header, indent=1))


def _widened(part: Any) -> Any:
    """We read every scalar as text, but an editor takes an unquoted `11` for a number."""
    if isinstance(part, list):
        return [_widened(item) for item in part]
    if not isinstance(part, dict):
        return part
    if part.get("type") == "string" and not {"enum", "const"} & set(part):
        return part | {"type": ["string", "number", "boolean", "null"]}
    return {key: _widened(value) for key, value in part.items()}
