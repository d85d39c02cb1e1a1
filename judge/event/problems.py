"""The version of each problem that is in force: a copy, which a half-made edit cannot change."""

import hashlib
import shutil
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from judge.core.errors import Diagnostic, InputError, NotStored, mistake
from judge.core.problem import Problem
from judge.core.program import Source
from judge.core.results import Verdict
from judge.grading.figures import draw_figures
from judge.grading.grader import Grader
from judge.grading.job import Job
from judge.report.model import ProblemReport, url_name
from judge.report.pages import sheet_context
from judge.report.redaction import withhold_cases
from judge.spec.event import Event
from judge.spec.problem import load_problem
from judge.store.events import EventStore


@dataclass(frozen=True, eq=False)
class ProblemVersion:
    problem: Problem
    public: ProblemReport

    @cached_property
    def key(self) -> str:
        return url_name(self.problem.slug)

    @cached_property
    def shown(self) -> tuple[dict[str, Any], dict[str, bytes]]:
        """The context of its page, and that page's media."""
        return sheet_context(self.public)


class ProblemStore:
    def __init__(self, event: Event, store: EventStore, grader: Grader) -> None:
        self._event, self._store, self._grader = event, store, grader
        self._folder = event.state_folder / "problems"
        self._lock = threading.Lock()
        self.editions: dict[str, ProblemVersion] = {}
        self.errors: dict[str, str] = {}

    @property
    def _versions(self) -> dict[str, str]:
        return dict(self._store.records.settings.get("problems", {}))

    def open(self) -> None:
        """Raises InputError for a broken problem that has no earlier version to fall back on."""
        versions, mistakes = self._versions, list[Diagnostic]()
        for path in self._folder.glob("*"):
            if path.is_dir() and path.name not in versions.values():
                shutil.rmtree(path)
        for slug in self._event.problem_folders():
            if (copy := self._folder / versions.get(slug, "none") / slug).is_dir():
                self._put(load_problem(copy, self._event.languages))
            if (error := self.reload(slug, always_rejudge=False)) and slug not in self.editions:
                mistakes += error.diagnostics
        if mistakes:
            raise InputError(*mistakes)

    def reload(self, slug: str, *, always_rejudge: bool) -> InputError | None:
        """Put the problem's files in force and rejudge, unless they are broken."""
        with self._lock:
            try:
                version, problem = self._copy(slug)
                is_new = version != self._versions.get(slug)
                if is_new and slug in self.editions:
                    self._try_checker(problem)
            except InputError as error:
                self.errors = self.errors | {slug: str(error)}
                return error
            self.errors = {other: text for other, text in self.errors.items() if other != slug}
            earlier = self.editions
            if is_new or slug not in self.editions:
                self._put(problem)  # First, or the rejudge could meet the old version.
            if is_new or always_rejudge:
                numbers = [
                    s.id for s in self._store.records.submissions.values() if s.problem == slug
                ]
                try:
                    self._store.set(rejudge=numbers, problems=self._versions | {slug: version})
                except NotStored:
                    self.editions = earlier
                    raise
            return None

    def _copy(self, slug: str) -> tuple[str, Problem]:
        self._event.problem(slug)  # First where it lies, so that mistakes name the real files.
        source = self._event.problem_folders()[slug]
        digest = hashlib.sha256(slug.encode())
        for path in sorted(path for path in source.rglob("*") if path.is_file()):
            with path.open("rb") as file:
                digest.update(
                    bytes(path.relative_to(source)) + hashlib.file_digest(file, "sha256").digest()
                )
        copy = self._folder / digest.hexdigest()[:16] / slug
        if not copy.is_dir():
            draft = copy.with_name(".draft")
            shutil.copytree(source, draft, dirs_exist_ok=True, ignore_dangling_symlinks=True)
            draft.rename(copy)
        return copy.parent.name, load_problem(copy, self._event.languages)

    def _try_checker(self, problem: Problem) -> None:
        """A checker that cannot judge the first answer would turn every verdict into JE."""
        first = replace(problem.cases[0], sample=True)
        outputs = {first.input.digest: first.as_pair()[1]}
        job = Job(replace(problem, cases=(first,)), Source("answer"), outputs=outputs)
        if (grade := self._grader.grade(job)).verdict == Verdict.JE:
            failure = grade.cases[0].failure
            path = self._event.problem_folders()[problem.slug] / "problem.yaml"
            raise mistake(
                path, str(failure.message if failure else grade.message), "mend the checker"
            )

    def _put(self, problem: Problem, figures: dict[str, bytes] | None = None) -> None:
        public, withheld = withhold_cases(problem)
        edition = ProblemVersion(problem, ProblemReport(public, (), figures or {}, withheld))
        self.editions = dict(sorted((self.editions | {problem.slug: edition}).items()))

    def draw_figures(self, warn: Callable[[str], None]) -> None:
        """Slow the first time, so pages go without until it is done."""
        for edition in list(self.editions.values()):
            problem = edition.problem
            samples = replace(problem, cases=tuple(case for case in problem.cases if case.sample))
            if figures := draw_figures(self._grader, samples, warn):
                with self._lock:
                    if self.editions[problem.slug].problem is problem:
                        self._put(problem, figures)
