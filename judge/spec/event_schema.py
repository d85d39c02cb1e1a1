"""The shape of event.yaml."""

from typing import Annotated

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


class EventSchema(Section):
    format: Format = 1
    title: Title = Translations.model_construct()
    languages: dict[str, LanguageSchema] = {}
    build_limits: BuildLimitsSchema = BuildLimitsSchema.model_construct()
