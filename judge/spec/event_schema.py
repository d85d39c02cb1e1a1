"""The shape of event.yaml."""

from typing import Annotated, Literal

from judge.core.program import BUILD_LIMITS
from judge.core.units import parse_bytes, parse_seconds
from judge.spec.fields import Format, Section, Title, Translations, quantity
from judge.spec.languages import LanguageSchema


class BuildLimitsSchema(Section):
    time: Annotated[float, quantity(parse_seconds, "100ms", "10min", "60s")] = BUILD_LIMITS.time_s
    memory: Annotated[int, quantity(parse_bytes, "16MiB", "64GiB", "2GiB")] = (
        BUILD_LIMITS.memory_bytes
    )
    files: Annotated[int, quantity(parse_bytes, "1MiB", "16GiB", "256MiB")] = (
        BUILD_LIMITS.file_bytes
    )


class PublishSchema(Section):
    cases: Literal["samples", "all"] = "samples"
    anonymous: list[str] = []
    private_source: list[str] = []


class EventSchema(Section):
    format: Format = 1
    title: Title = Translations.model_construct()
    languages: dict[str, LanguageSchema] = {}
    build_limits: BuildLimitsSchema = BuildLimitsSchema.model_construct()
    measuring: Annotated[float, quantity(parse_seconds, "0s", "10h", "60s")] = 60.0
    publish: PublishSchema = PublishSchema.model_construct()
