"""Grading and measuring what an event's folder holds, for `judge grade` and `judge publish`."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from textwrap import indent

from judge.core.errors import mistake
from judge.core.listener import Listener
from judge.core.results import Grade, Verdict
from judge.event.folder import FolderProgram, read_folder
from judge.event.record import Record
from judge.event.results import Graded, assemble_site
from judge.grading.batch import grade_all, stoppable_pool
from judge.grading.benchmark.benchmark import Benchmark
from judge.grading.executor import core_count
from judge.grading.figures import draw_figures
from judge.grading.grader import Grader
from judge.report.model import ProblemReport, Site
from judge.report.results_file import EarlierResults
from judge.spec.fields import choose_from

_PROBLEMS_AT_ONCE = 3
_NAMED = 8


def compile_site(
    record: Record,
    grader: Grader,
    listener: Listener,
    workers: int | None = None,
    quick: bool = False,
    only: Sequence[str] = (),
) -> Site:
    """Live submissions keep their stored verdicts. With `only`, so do the other problems' files."""
    event, slugs = record.event, _chosen(record, only)
    programs = read_folder(record, listener.warn)
    for stray in event.strays(list(record.problems)):
        listener.warn(str(stray))
    chosen = [program for program in programs if program.job.problem.slug in slugs]
    earlier = EarlierResults.read(event.results_file) if only else EarlierResults()
    sandbox = grader.executor.sandbox_name
    listener.say(f"Grading {len(chosen)} programs on {len(slugs)} problems. Sandbox: {sandbox}.")
    grades = grade_all(grader, [program.job for program in chosen], workers, listener)
    fresh = dict(zip(chosen, grades, strict=True))
    graded = [
        (each, fresh.get(each) or earlier.grade(each.job.problem, each.job.source, each.job.role))
        for each in programs
    ]
    sandboxes = {grader.executor.sandbox_name}
    if any(grade and each not in fresh for each, grade in graded):
        sandboxes.add(earlier.sandbox)
    site = assemble_site(record, graded, sandboxes)
    for news in (*_about_files(graded, fresh), *_about_live(record, site, programs, grader)):
        listener.warn(news)
    if not quick:
        listener.say("Measuring time and growth; --quick skips this.")
    return _measured(site, grader, listener, workers, 0 if quick else event.measuring_s, slugs)


def _chosen(record: Record, only: Sequence[str]) -> list[str]:
    known = list(record.problems)
    for slug in only:
        if slug in known:
            continue
        place = record.event.root / "problems"
        if slug in record.event.problem_folders():
            cause = (
                f"`{slug}` was never opened at this event"
                if record.store
                else f"`problems` in event.yaml omits `{slug}`"
            )
            raise mistake(place, cause, f"to try its programs, run `judge verify {slug}`")
        raise mistake(place, f"there is no problem `{slug}`", choose_from(slug, known))
    return [slug for slug in known if slug in only or not only]


def _measured(
    site: Site,
    grader: Grader,
    listener: Listener,
    workers: int | None,
    budget_s: float,
    slugs: Collection[str],
) -> Site:
    """Problems outside `slugs` get only what the cache has."""

    def warn(text: str) -> None:
        listener.warn(f"warning: {text}")

    def measure(report: ProblemReport) -> ProblemReport:
        problem, runs = report.problem, report.problem.slug in slugs
        figures = pool.submit(draw_figures, grader, problem, warn, cached_only=not runs)
        own = [(entry.source, entry.grade) for entry in report.entries]
        found = Benchmark(grader, problem, own, budget_s).measure(pool if runs else None, warn)
        entries = [replace(e, measurements=m) for e, m in zip(report.entries, found, strict=True)]
        return replace(report, entries=entries, figures=figures.result())

    # Programs run in `pool`. Working on a few problems at once keeps it full.
    with (
        stoppable_pool(grader.stop, workers or core_count()) as pool,
        stoppable_pool(grader.stop, _PROBLEMS_AT_ONCE) as planners,
    ):
        futures = [planners.submit(measure, report) for report in site.problems]
        with listener.track("Problems", len(futures), lambda: sum(f.done() for f in futures)):
            return site.with_problems(future.result() for future in futures)


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - _NAMED} more" if names[_NAMED:] else ""
    return ", ".join(names[:_NAMED]) + more


def _path(program: FolderProgram) -> str:
    return f"{program.job.problem.slug}/{program.job.source.name}"


def _about_files(graded: Graded, fresh: dict[FolderProgram, Grade]) -> Iterator[str]:
    """What the organiser, rather than a contestant, has to put right."""
    for program, grade in fresh.items():
        name = _path(program)
        if grade.has_judge_error:
            yield f"{name} met a judge error:\n{indent(str(grade.judge_error), '    ')}"
        elif grade.verdict == Verdict.SKIP:
            yield f"{name} was skipped. {grade.message}"
        elif grade.role == "reference" and grade.verdict != Verdict.AC:
            yield f"warning: the reference {name} gets {grade.verdict}; check it and the answers"
    if ungraded := [_path(program) for program, grade in graded if not grade]:
        yield (
            f"warning: the report has no verdict for what is new or changed: {_some(ungraded)}. "
            "`judge grade` with no problem grades everything."
        )


def _about_live(
    record: Record, site: Site, programs: list[FolderProgram], grader: Grader
) -> Iterator[str]:
    if not record.store:
        return
    contest = record.contest
    if files := [_path(program) for program in programs if program.submission]:
        yield (
            f"note: these files are late entries, shown but not ranked: {_some(files)}. "
            "The console can take in a file that should count."
        )
    if contest.is_frozen:
        yield "warning: the board is still frozen, and these results show what it hides."
    if waiting := [f"#{each.id}" for each in contest.waiting()]:
        yield (
            f"warning: these submissions have no verdict yet, and count for nothing: "
            f"{_some(waiting)}. `judge serve` judges them."
        )
    troubled = defaultdict(list)
    for each in contest.standing(contest.state.troubled):
        what = "were not run" if each.verdict == Verdict.SKIP else "met a judge error"
        troubled[each.problem, what].append(f"#{each.id}")
    for (slug, what), numbers in troubled.items():
        yield (
            f"warning: these submissions to {slug} {what}, which may have cost their authors: "
            f"{_some(numbers)}. Mend the cause, and run `judge rejudge {slug}`."
        )
    ran_in = {
        language
        for report in site.problems
        for entry in report.entries
        if entry.grade.verdict != Verdict.SKIP and not entry.grade.self_reported
        for language in entry.source.languages
    }
    installed = grader.executor.languages(ran_in)
    for name in sorted(language.name for language in ran_in if language.id not in installed):
        yield f"warning: {name} is not installed here. Its verdicts stand, but are not timed."
