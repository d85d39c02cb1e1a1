"""A site as a stream of files, by path."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from judge.core.text.tables import data_json, test_table
from judge.report.downloads import offered_cases, standings_csv
from judge.report.i18n import LOCALES
from judge.report.markup import listing
from judge.report.model import ProblemReport, Site
from judge.report.templating import ASSETS, environment, media_name

File = tuple[str, bytes]


def site_files(site: Site) -> Iterator[File]:
    for asset in sorted(ASSETS.iterdir()):
        yield f"assets/{asset.name}", asset.read_bytes()
    yield ".nojekyll", b""  # GitHub Pages would otherwise run Jekyll over the site.
    yield "standings.csv", standings_csv(site)
    for sheet in site.sheets:
        yield from _problem_files(site, sheet)
    firsts = (sheet.figures.get(sheet.problem.cases[0].input.digest) for sheet in site.sheets)
    covers = [svg and media_name(svg) for svg in firsts]
    yield from _in_each_locale(site, "index.html", "overview.html", covers=covers)


def sheet_context(sheet: ProblemReport) -> tuple[dict[str, Any], dict[str, bytes]]:
    """What the templates need to show a problem, and the media files that they refer to."""
    problem = sheet.problem
    figures = [sheet.figures.get(case.input.digest) for case in problem.cases]
    images = {image.path: media_name(image.data, image.path) for image in problem.images}
    media = {images[image.path]: image.data for image in problem.images}
    media |= {media_name(svg): svg for svg in figures if svg}
    offered = offered_cases(sheet)
    context = {
        "sheet": sheet,
        "problem": problem,
        "figures": [svg and media_name(svg) for svg in figures],
        "images": images,
        "offered": offered,
        "test_table": test_table(offered),
    }
    return context, media


def _problem_files(site: Site, sheet: ProblemReport) -> Iterator[File]:
    context, media = sheet_context(sheet)
    for name, data in media.items():
        yield f"media/{name}", data
    yield f"{sheet.folder}/data.json", data_json(sheet.problem.slug, context["offered"]).encode()
    yield f"{sheet.folder}/tests.txt", context["test_table"].encode()

    context["listing"] = cache(lambda entry: listing(entry.source))
    for name, template in (("index", "problem"), ("compare", "compare"), ("slides", "slides")):
        yield from _in_each_locale(
            site, f"{sheet.folder}/{name}.html", f"{template}.html", **context
        )
    for entry in sheet.entries:
        yield from _in_each_locale(site, sheet.page_of(entry), "entry.html", entry=entry, **context)


def _in_each_locale(site: Site, path: str, template: str, **context: Any) -> Iterator[File]:
    """English lies at the top, and each other language in a folder. Every link is relative."""
    folders = {locale: "" if locale == "en" else f"{locale}/" for locale in LOCALES}
    for locale, folder in folders.items():
        root = "../" * (folder + path).count("/")
        versions = {other: root + there + path for other, there in folders.items()}
        page = environment(locale).get_template(template)
        html = page.render(site=site, root=root, home=root + folder, versions=versions, **context)
        yield folder + path, html.encode()
