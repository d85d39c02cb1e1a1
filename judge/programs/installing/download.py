"""The process that fills a prefix, with py-rattler.

It reads a `Request` on its standard input and answers with lines of `News`.
"""

import asyncio
import os
import signal
import sys
import threading
from collections.abc import Callable
from functools import partial

import platformdirs
import rattler
from pydantic import TypeAdapter
from rattler import exceptions

from judge.core.errors import Diagnostic, InputError, mistake
from judge.programs.installing.activation import activate
from judge.programs.installing.installation import Record
from judge.programs.installing.precompiling import SCRIPTS, precompile
from judge.programs.installing.protocol import Failure, Mistake, News, Plan, Progress, Request, Step
from judge.programs.installing.settings import CHANNEL, load_settings

Tell = Callable[[News], None]


class _Reporter(rattler.InstallerReporter):
    """Counts the bytes that have arrived, and those of packages that were here already."""

    def __init__(self, records: list[rattler.RepoDataRecord], tell: Tell) -> None:
        self._sizes = {record.name.normalized: record.size or 0 for record in records}
        self._names: dict[int, str] = {}
        self._arrived: dict[int, int] = {}
        self._tell = tell

    def on_populate_cache_start(self, operation: int, package_name: str) -> int:
        self._names[operation] = package_name
        return operation

    def on_download_start(self, cache_entry: int) -> int:
        return cache_entry

    def on_download_progress(self, download_idx: int, progress: int, total: int | None) -> None:
        self._arrived[download_idx] = progress
        self._tell(Progress(sum(self._arrived.values())))

    def on_populate_cache_complete(self, cache_entry: int) -> None:
        self.on_download_progress(cache_entry, self._sizes.get(self._names[cache_entry], 0), None)


def _names(specs: list[rattler.MatchSpec]) -> set[str | None]:
    return {spec.name.normalized for spec in specs}


def _check_versions(
    names: set[str | None],
    alone: list[rattler.RepoDataRecord],
    together: list[rattler.RepoDataRecord],
    tell: Tell,
) -> None:
    """A library that nobody has rebuilt would quietly take Ruby 4 back to Ruby 2."""
    usual = {record.name.normalized: record.version for record in alone}
    for record in together:
        name, version = record.name.normalized, record.version
        if name in names and version < usual[name]:
            cause = f"the libraries need {name} {version}, in place of {usual[name]}"
            if version.segments()[0] != usual[name].segments()[0]:
                remedy = f"do without them, or accept that by adding --with {name}={version}"
                raise mistake("--with", cause, remedy)
            tell(Step(cause))


async def _fill(request: Request, tell: Tell) -> None:
    packages = list(map(rattler.MatchSpec, request.packages))
    libraries = list(map(rattler.MatchSpec, request.libraries))
    config = load_settings()
    index = platformdirs.user_cache_path("judge") / CHANNEL
    earlier = request.like.glob("conda-meta/*.json") if request.like else ()
    solve = partial(
        rattler.solve,
        [CHANNEL],
        gateway=rattler.Gateway.from_config(config, cache_dir=index),
        locked_packages=[rattler.PrefixRecord.from_path(path) for path in earlier],
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    records = await solve([*packages, *libraries])
    if libraries:
        unpinned = _names(packages) - _names(libraries)
        _check_versions(unpinned, await solve(packages), records, tell)
    tell(Plan(len(records), sum(record.size or 0 for record in records)))
    await rattler.install(
        records,
        request.prefix,
        cache_dir=request.package_cache,
        config=config,
        execute_link_scripts=config.run_post_link_scripts != "false",  # As conda does.
        reporter=_Reporter(records, tell),  # type: ignore[abstract]  # The rest do nothing.
    )
    env, search_path = activate(request.prefix)
    has_python = "python" in _names(packages)
    record = Record(request.packages, request.libraries, env, search_path, has_python)
    for package in filter(_names(packages).__contains__, SCRIPTS):
        tell(Step("compiling its libraries"))
        precompile(package, request.prefix, record)
    record.save(request.prefix)


def _end_with_parent() -> None:
    os.read(0, 1)
    os.killpg(0, signal.SIGKILL)


def main() -> None:
    request = TypeAdapter(Request).validate_json(sys.stdin.buffer.readline())
    threading.Thread(target=_end_with_parent, daemon=True).start()
    news: TypeAdapter[News] = TypeAdapter(News)

    def tell(item: News) -> None:
        os.write(1, news.dump_json(item) + b"\n")

    try:
        asyncio.run(_fill(request, tell))
    except (exceptions.InvalidMatchSpecError, exceptions.SolverError) as error:
        tell(Failure(str(error), is_unsolvable=True))
    except exceptions.ConfigError as error:
        remedy = "correct it in ~/.condarc, or in pixi's or rattler's config.toml"
        tell(Mistake((Diagnostic("conda's settings", None, str(error), remedy),)))
    except InputError as error:
        tell(Mistake(error.diagnostics))
    except Exception as error:  # py-rattler's errors have no base class of their own.
        tell(Failure(str(error)))


if __name__ == "__main__":
    main()
