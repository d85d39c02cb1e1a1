"""From the organiser's site to the public's."""

import hashlib
import re
import tempfile
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.core.blob import Blob
from judge.core.problem import Case, Problem
from judge.core.publishing import Publishing
from judge.core.results import CaseResult, Grade, Verdict
from judge.report.model import Entry, Sheet, Site


def withhold_cases(problem: Problem) -> tuple[Problem, frozenset[int]]:
    """Empty the hidden cases. Their names go too, as a name often says what a case is about."""
    withheld = frozenset(n for n, case in enumerate(problem.cases) if not case.sample)
    cases = (
        Case(f"#{n}", Blob(), Blob()) if n in withheld else c for n, c in enumerate(problem.cases)
    )
    return replace(problem, cases=tuple(cases)), withheld


def withhold_results(grade: Grade, withheld: frozenset[int]) -> Grade:
    """Keep only the verdict of a withheld case, and nothing that may quote one."""

    def shown(position: int, case: CaseResult) -> CaseResult:
        if position in withheld:
            return CaseResult(f"#{position}", case.verdict)
        if case.verdict == Verdict.JE:  # Its details are the organiser's.
            return replace(case, failure=None)
        if withheld and case.failure and case.failure.saw_other_cases:
            note = "Its output is not shown, because that process had read hidden cases too."
            return replace(case, failure=replace(case.failure, message=note, output="", stderr=""))
        return case

    cases = tuple(shown(*pair) for pair in enumerate(grade.cases))
    return replace(grade, cases=cases, message="" if grade.has_judge_error else grade.message)


def make_public(site: Site, rules: Publishing, event_folder: Path) -> Site:
    local_paths = (event_folder.resolve(), Path.home(), Path(tempfile.gettempdir()))
    paths = sorted(
        {str(path) for path in local_paths if path.parent != path}, key=len, reverse=True
    )
    local = re.compile("|".join(rf"{re.escape(path)}\b" for path in paths) or "(?!)")
    aliases = _aliases(site, rules.anonymous)
    sheets = []
    for sheet in site.sheets:
        problem, withheld = (
            (sheet.problem, frozenset[int]()) if rules.all_cases else withhold_cases(sheet.problem)
        )
        entries = [_public_entry(entry, withheld, rules, aliases, local) for entry in sheet.entries]
        # In their old places, anonymous entries would give away where their names sort.
        entries.sort(
            key=lambda entry: (not entry.is_reference, "" if entry.is_reference else entry.name)
        )
        visible = {case.input.digest for case in problem.cases}
        figures = {key: svg for key, svg in sheet.figures.items() if key in visible}
        sheets.append(Sheet(problem, entries, figures, withheld))
    attempts = [
        replace(a, contestant=aliases.get(a.contestant, a.contestant)) for a in site.attempts
    ]
    return replace(site, sheets=sheets, attempts=attempts, is_public=True)


def _aliases(site: Site, anonymous: frozenset[str]) -> dict[str, str]:
    """Numbered by their code, so the order says nothing of their names."""
    entries = [entry for sheet in site.sheets for entry in sheet.submissions]
    marks = {
        entry.author: hashlib.sha256(b"".join(file.data for file in entry.source.files)).digest()
        for entry in entries
        if entry.author in anonymous
    }
    taken = {entry.author for entry in entries}
    names = (
        name for n in range(1, 2 * len(entries) + 2) if (name := f"anonymous-{n}") not in taken
    )
    return dict(zip(sorted(marks, key=marks.__getitem__), names, strict=False))


def _public_entry(
    entry: Entry,
    withheld: frozenset[int],
    rules: Publishing,
    aliases: dict[str, str],
    local: re.Pattern[str],
) -> Entry:
    source, author = entry.source, entry.author
    is_private = not entry.is_reference and author in rules.private_source
    if not entry.is_reference and author in aliases:
        author = aliases[author]
        source = replace(
            source, name=author + ("" if source.is_folder else PurePosixPath(source.name).suffix)
        )
        if not source.is_folder:
            files = tuple(replace(file, path=source.name) for file in source.files)
            source = replace(source, files=files, entry=source.name)

    def scrub(text: str) -> str:
        return local.sub("…", text).replace(entry.name, source.name)

    def scrubbed(case: CaseResult) -> CaseResult:
        if not (failure := case.failure):
            return case
        # A traceback quotes the source.
        stderr = "" if is_private else scrub(failure.stderr)
        output, message = local.sub("…", failure.output), local.sub("…", failure.message)
        return replace(
            case, failure=replace(failure, message=message, output=output, stderr=stderr)
        )

    grade = withhold_results(entry.grade, withheld)
    message = "" if is_private else scrub(grade.message)
    grade = replace(
        grade, submission=source.name, message=message, cases=tuple(map(scrubbed, grade.cases))
    )
    source = replace(source, files=() if is_private else source.files)
    return replace(entry, author=author, source=source, grade=grade, is_private=is_private)
