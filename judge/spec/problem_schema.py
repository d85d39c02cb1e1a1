"""The shape of problem.yaml."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from judge.core.problem import GrowthPlan, Limits, Protocol
from judge.core.units import parse_bytes, parse_seconds
from judge.spec.fields import Format, Section, Title, Translations, choose_from, quantity, wrong

_DEFAULT = Limits()


class LimitsSchema(Section):
    time: Annotated[float, quantity(parse_seconds, "10ms", "10min", "2s")] = _DEFAULT.time_s
    memory: Annotated[int, quantity(parse_bytes, "16MiB", "64GiB", "256MiB")] = (
        _DEFAULT.memory_bytes
    )
    output: Annotated[int, quantity(parse_bytes, "1B", "1GiB", "8MiB")] = _DEFAULT.output_bytes


class CheckerSchema(Section):
    program: str | None = None


def _checker(value: Any) -> Any:
    if value == "exact":
        return {}
    if isinstance(value, str):
        remedy = choose_from(value, ["exact", "{program: checker.py}"])
        raise wrong(f"there is no checker `{value:.60}`", remedy)
    return value


class GrowthSchema(Section):
    sizes: Annotated[list[Annotated[int, Field(ge=1, le=10**18)]], Field(max_length=30)]
    budget: Annotated[float, quantity(parse_seconds, "100ms", "10min", "3s")] = GrowthPlan.budget_s


class CaseSchema(Section):
    name: str | None = None
    input: str | None = None
    input_file: str | None = None
    expected: str | None = None
    expected_file: str | None = None
    sample: bool = False


class ProblemSchema(Section):
    format: Format = 1
    title: Title = Translations.model_construct()
    io: Protocol = "stdin"
    limits: LimitsSchema = LimitsSchema.model_construct()
    checker: Annotated[CheckerSchema, BeforeValidator(_checker)] = CheckerSchema.model_construct()
    references: list[str] = []
    generator: str | None = None
    validator: str | None = None
    figure: str | None = None
    growth: GrowthSchema | None = None
    cases: list[CaseSchema]
