"""The shape of problem.yaml."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from judge.core.problem import Batch, GrowthPlan, Limits, Protocol, TokensChecker, UnorderedChecker
from judge.core.text.units import parse_bytes, parse_seconds
from judge.spec.fields import (
    Format,
    Section,
    Title,
    Translations,
    choose_from,
    quantity,
    spelt_as,
    wrong,
)
from judge.spec.filling import MARK_PATTERN

_DEFAULT = Limits()
TIME_RANGE, MEMORY_RANGE, OUTPUT_RANGE = ("10ms", "10min"), ("16MiB", "64GiB"), ("1B", "1GiB")
MAX_POINTS = 10**9


class LimitsSchema(Section):
    time: Annotated[float, quantity(parse_seconds, *TIME_RANGE, "2s")] = _DEFAULT.time_s
    memory: Annotated[int, quantity(parse_bytes, *MEMORY_RANGE, "256MiB")] = _DEFAULT.memory_bytes
    output: Annotated[int, quantity(parse_bytes, *OUTPUT_RANGE, "8MiB")] = _DEFAULT.output_bytes


Tolerance = Annotated[float, Field(ge=0)] | None


class TokensSchema(Section):
    case_sensitive: bool = False
    space_change_sensitive: bool = False
    float_tolerance: Tolerance = None
    float_absolute_tolerance: Tolerance = None
    float_relative_tolerance: Tolerance = None

    @model_validator(mode="after")
    def _one_kind_of_tolerance(self) -> Self:
        others = (self.float_absolute_tolerance, self.float_relative_tolerance)
        if self.float_tolerance is not None and others != (None, None):
            raise wrong("`float_tolerance` already sets both other tolerances", "keep it, or them")
        return self

    def checker(self) -> TokensChecker:
        both = self.float_tolerance
        each = (self.float_absolute_tolerance, self.float_relative_tolerance)
        return TokensChecker(
            self.case_sensitive,
            self.space_change_sensitive,
            *(each if both is None else (both, both)),
        )


class UnorderedSchema(Section):
    separator: Annotated[str, Field(min_length=1)] = UnorderedChecker.separator

    @model_validator(mode="after")
    def _no_bare_escape(self) -> Self:
        if self.separator in ("\\n", "\\t"):
            raise wrong("this separator is a backslash and a letter", "put it in double quotes")
        return self


class CheckerSchema(Section):
    program: str | None = None
    tokens: TokensSchema | None = None
    unordered: UnorderedSchema | None = None


CheckerName = Literal["exact", "tokens", "unordered"]


def _checker(value: Any) -> Any:
    if (value := spelt_as(value, get_args(CheckerName))) in get_args(CheckerName):
        return {} if value == "exact" else {value: {}}
    if isinstance(value, str):
        remedy = choose_from(value, [*get_args(CheckerName), "{program: checker.py}"])
        raise wrong(f"there is no checker `{value:.60}`", remedy)
    if isinstance(value, dict) and len(value) > 1:
        raise wrong("a problem has one checker", "keep one, and put its options inside its braces")
    return value


class CoverageSchema(Section):
    program: str
    features: list[Annotated[str, Field(pattern=r"^\S+$")]]


class BatchSchema(Section):
    size: Annotated[int, Field(ge=0, le=10**18)]
    count: Annotated[int, Field(ge=1, le=10_000)] = Batch.count
    group: str | None = None


class GrowthSchema(Section):
    sizes: Annotated[list[Annotated[int, Field(ge=1, le=10**18)]], Field(max_length=30)]
    budget: Annotated[float, quantity(parse_seconds, "100ms", "10min", "3s")] = GrowthPlan.budget_s


def _mark(value: str) -> str:
    if not re.fullmatch(MARK_PATTERN, value):
        remedy = "remove it; to have the answer filled in, remove `expected` too"
        raise wrong("this is not a mark that `judge generate` wrote", remedy)
    return value


class CaseSchema(Section):
    name: str | None = None
    input: str | None = None
    input_file: str | None = None
    expected: str | None = None
    expected_file: str | None = None
    sample: bool = False
    group: str | None = None
    filled: Annotated[str, AfterValidator(_mark)] | None = None


class ProblemSchema(Section):
    format: Format = 1
    title: Title = Translations.model_construct()
    io: Protocol = "stdin"
    limits: LimitsSchema = LimitsSchema.model_construct()
    checker: Annotated[CheckerSchema, BeforeValidator(_checker, CheckerName | CheckerSchema)] = (
        CheckerSchema.model_construct()
    )
    references: list[str] = []
    generator: str | None = None
    validator: str | None = None
    figure: str | None = None
    growth: GrowthSchema | None = None
    interactor: str | None = None
    groups: dict[str, Annotated[float, Field(ge=0, le=MAX_POINTS)]] = {}
    coverage: CoverageSchema | None = None
    generate: list[BatchSchema] = []
    cases: list[CaseSchema]
