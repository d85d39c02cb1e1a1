"""The Jinja2 environment of every page."""

import hashlib
from functools import cache, partial
from pathlib import Path, PurePosixPath

import jinja2

from judge.contest.scoring import group_scores
from judge.core.blob import Blob
from judge.core.text.excerpt import excerpt, mark_difference
from judge.core.text.units import (
    show_bytes,
    show_clock,
    show_points,
    show_seconds,
    show_time_of_day,
)
from judge.report import analysis, charts
from judge.report.i18n import LOCALES, translate_message, translations
from judge.report.template_cache import TemplateCache

ASSETS = Path(__file__).with_name("assets")


def media_name(data: bytes, name: str = "figure.svg") -> str:
    """A figure's or image's file name, which depends on its content alone."""
    return hashlib.sha256(data).hexdigest()[:16] + PurePosixPath(name).suffix.lower()


def _start_of(blob: Blob, size: int = 400) -> str:
    return excerpt(blob.head(size + 1), size).removesuffix("\n")


def _times(ratio: float) -> str:
    return f"{ratio:.0f}×" if ratio >= 100 else f"{float(f'{ratio:.2g}'):g}×"


@cache
def environment(locale: str, *packages: str) -> jinja2.Environment:
    """Templates come from `packages`, then from the report's own."""
    found = jinja2.Environment(
        loader=jinja2.ChoiceLoader([jinja2.PackageLoader(p) for p in (*packages, "judge.report")]),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
        bytecode_cache=TemplateCache(locale),
    )
    found.install_gettext_translations(translations(locale), newstyle=True)  # type: ignore[attr-defined]
    found.filters.update(
        seconds=show_seconds,
        bytes=show_bytes,
        clock=show_clock,
        points=show_points,
        time_of_day=show_time_of_day,
        times=_times,
        start=_start_of,
        local=lambda text: text.pick(locale),
        message=partial(translate_message, locale=locale),
    )
    found.tests.update(mostly_startup=analysis.is_mostly_startup)
    found.globals.update(
        locale=locale,
        locales=LOCALES,
        analysis=analysis,
        charts=charts,
        group_scores=group_scores,
        mark_difference=mark_difference,
    )
    return found
