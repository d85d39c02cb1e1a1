"""From the organiser's site to the public's."""

import hashlib
import itertools
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath

from judge.core.blob import Blob
from judge.core.problem import Case, JudgingSpec, Problem
from judge.core.program import Source, SourceFile
from judge.core.publishing import Publishing
from judge.core.results import CaseResult, Grade, Verdict
from judge.core.text.messages import Message
from judge.core.text.names import name_key, natural_key
from judge.report.model import ProblemReport, Site, SubmissionReport
from judge.report.names import as_word, is_among
from judge.report.salvage import without_details, without_texts
from judge.report.sources import HEADERS, SCRIPTS


def withhold_cases(problem: Problem) -> tuple[Problem, frozenset[int]]:
    """Empty the hidden cases. Their names go too, as a name often says what a case is about."""
    withheld = frozenset(n for n, case in enumerate(problem.cases) if not case.sample)
    cases = (
        Case(f"#{n}", Blob(), Blob(), group=c.group) if n in withheld else c
        for n, c in enumerate(problem.cases)
    )
    return replace(problem, cases=tuple(cases)), withheld


def for_contestants(problem: Problem, figures: Mapping[str, bytes]) -> ProblemReport:
    """A live problem as its page shows it: no hidden case, and none of its programs."""
    shown, withheld = withhold_cases(problem)
    judging, interactor = problem.judging, problem.judging.interactor
    judging = JudgingSpec(judging.io, judging.limits, interactor=interactor and Source(""))
    bare = Problem(shown.slug, shown.title, shown.cases, judging, groups=shown.groups)
    bare = replace(bare, statement=shown.statement, images=shown.images)
    return ProblemReport(bare, (), figures, withheld)


def withhold_results(grade: Grade, withheld: frozenset[int]) -> Grade:
    """Keep only the verdict of a withheld case, and nothing that may quote one."""

    def shown(position: int, case: CaseResult) -> CaseResult:
        if position in withheld:
            return CaseResult(f"#{position}", case.verdict)
        if case.verdict == Verdict.JE:  # Its details are the organiser's.
            return replace(case, failure=None, transcript="")
        if withheld and case.failure and case.failure.saw_other_cases:
            note = Message.of("read-hidden-cases")
            return replace(case, failure=replace(case.failure, message=note, output="", stderr=""))
        return case

    cases = tuple(shown(*pair) for pair in enumerate(grade.cases))
    return replace(grade, cases=cases, message=_public_message(grade))


def _public_message(grade: Grade) -> Message:
    if grade.has_judge_error:
        return Message()
    if grade.message.code == "tool-missing":  # The tool and the remedy may name a local path.
        return Message.of("not-installed", language=grade.message.args["language"])
    return grade.message


def published_files(entry: SubmissionReport, rules: Publishing) -> tuple[SourceFile, ...]:
    """Source only: a data file in a program's folder may hold hidden cases."""
    source = entry.source
    if _is_private(entry, rules):
        return ()
    if not source.is_folder:
        return source.files
    suffixes = HEADERS + tuple(s for language in source.languages for s in language.suffixes)
    return tuple(f for f in source.files if f.path.endswith(suffixes) or f.path in SCRIPTS)


def _is_private(entry: SubmissionReport, rules: Publishing) -> bool:
    return not entry.is_reference and is_among(entry.known_as, rules.private_source)


def make_public(
    site: Site, rules: Publishing, event_folder: Path, warn: Callable[[str], None]
) -> Site:
    local_paths = (event_folder.resolve(), Path.home(), Path(tempfile.gettempdir()))
    paths = sorted(
        {str(path) for path in local_paths if path.parent != path}, key=len, reverse=True
    )
    local = re.compile("|".join(rf"{re.escape(path)}\b" for path in paths) or "(?!)")
    aliases = _aliases(site, rules.anonymous)

    def public_entries(
        report: ProblemReport, withheld: frozenset[int]
    ) -> Iterator[SubmissionReport]:
        for entry in report.entries:
            try:
                yield _public_entry(entry, withheld, rules, aliases, local)
            except Exception as error:
                # No text that was not searched for secrets may be shown.
                bare = without_texts(without_details(entry))
                yield _public_entry(bare, withheld, rules, aliases, local)
                warn(
                    f"warning: {report.place_of(entry)} is shown only in part, "
                    f"as taking secrets out of it failed: {error!r:.200}"
                )

    reports = []
    for report in site.problems:
        problem, withheld = (
            (report.problem, frozenset[int]())
            if rules.all_cases
            else withhold_cases(report.problem)
        )
        entries = list(public_entries(report, withheld))
        # In their old places, anonymous entries would give away where their names sort.
        entries.sort(
            key=lambda e: (not e.is_reference, natural_key("" if e.is_reference else e.name))
        )
        visible = {case.input.digest for case in problem.cases}
        figures = {key: svg for key, svg in report.figures.items() if key in visible}
        reports.append(
            replace(
                report,
                problem=problem,
                entries=_with_distinct_names(entries),
                figures=figures,
                withheld=withheld,
            )
        )
    standings = [replace(row, name=aliases.get(row.name, row.name)) for row in site.standings]
    standings.sort(key=lambda row: (row.rank, natural_key(row.name)))
    guests = sorted((aliases.get(name, name) for name in site.guests), key=natural_key)
    return replace(
        site,
        problems=reports,
        standings=standings,
        guests=guests,
        is_public=True,
        # The order may be by name, or known to the room, so the anonymous lose their place in it.
        running_order=[name for name in site.running_order if name not in aliases],
    )


def _aliases(site: Site, anonymous: frozenset[str]) -> dict[str, str]:
    """Numbered by their code, so the order says nothing of their names."""
    entries = [entry for entry in site.entries if not (entry.is_reference or entry.is_extra)]
    marks = {row.name: b"" for row in site.standings if is_among([row.name], anonymous)}
    marks |= {
        entry.author: hashlib.sha256(b"".join(file.data for file in entry.source.files)).digest()
        for entry in entries
        if is_among(entry.known_as, anonymous)
    }
    taken = {name_key(e.author) for e in entries} | {name_key(row.name) for row in site.standings}
    names = (name for n in itertools.count(1) if (name := f"anonymous-{n}") not in taken)
    return dict(zip(sorted(marks, key=marks.__getitem__), names, strict=False))


def _with_distinct_names(entries: list[SubmissionReport]) -> list[SubmissionReport]:
    """An anonymous person's files are all named after the alias, but each needs its own page."""
    seen, found = Counter[str](), []
    for entry in entries:
        seen[entry.key] += 1
        if (count := seen[entry.key]) > 1:
            entry = replace(entry, grade=replace(entry.grade, submission=f"{entry.name} ({count})"))
        found.append(entry)
    return found


def _public_entry(
    entry: SubmissionReport,
    withheld: frozenset[int],
    rules: Publishing,
    aliases: dict[str, str],
    local: re.Pattern[str],
) -> SubmissionReport:
    is_private = _is_private(entry, rules)
    alias = None if entry.is_reference else aliases.get(entry.author)
    source, name = replace(entry.source, files=published_files(entry, rules)), entry.name
    if alias:
        source = _renamed(source, as_word(*entry.known_as), alias)
        name = source.name + name.removeprefix(entry.source.name)
    # A single file's own name, which need not be its author's.
    file_names = [] if source.is_folder else [entry.source.name, entry.source.entry]
    own_file = as_word(*filter(None, file_names)) if file_names else None
    own_name = as_word(*entry.known_as)

    def scrub(text: str, case_text: str = "") -> str:
        text = local.sub("…", text)
        if not alias:
            return text
        parts = own_file.split(text) if own_file else [text]
        # Where the name is also a word of the case, replacing it would show what it is.
        if not own_name.search(case_text):
            parts = [own_name.sub(alias, part) for part in parts]
        return source.name.join(parts)

    def scrubbed(case: CaseResult) -> CaseResult:
        # What the interactor says is the case's text, until it may be echoing the name.
        lines = case.transcript.split("\n")
        told = "\n".join(
            itertools.takewhile(lambda line: line[:1] == "<" or not own_name.search(line), lines)
        )
        case = replace(case, transcript="" if is_private else scrub(case.transcript, told))
        if not (failure := case.failure):
            return case
        if is_private:  # A traceback quotes the source, and a checker may quote the output.
            note = Message.of("private-source")
            return replace(case, failure=replace(failure, message=note, output="", stderr=""))
        case_text = f"{failure.input}\n{failure.expected}"
        message = failure.message.map(lambda text: scrub(text, case_text))
        output = scrub(failure.output, case_text)
        failure = replace(failure, message=message, output=output, stderr=scrub(failure.stderr))
        return replace(case, failure=failure)

    grade = withhold_results(entry.grade, withheld)
    message = Message() if is_private else grade.message.map(scrub)
    overrule = grade.overrule and replace(grade.overrule, reason=scrub(grade.overrule.reason))
    cases = tuple(map(scrubbed, grade.cases))
    grade = replace(grade, function="" if is_private else scrub(grade.function))
    return replace(
        entry,
        author=alias or entry.author,
        source=source,
        grade=replace(grade, submission=name, message=message, cases=cases, overrule=overrule),
        url="" if alias else entry.url,
        is_private=is_private,
        other_names=(),
    )


def _renamed(source: Source, author: re.Pattern[str], alias: str) -> Source:
    name = alias if source.is_folder else alias + PurePosixPath(source.name).suffix

    def rename(path: str) -> str:
        return author.sub(alias, path) if source.is_folder else name

    files = tuple(replace(file, path=rename(file.path)) for file in source.files)
    return replace(source, name=name, files=files, entry=source.entry and rename(source.entry))
