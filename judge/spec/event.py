"""An event folder: its settings, problems and submissions."""

import os
from dataclasses import dataclass
from pathlib import Path

from judge.core.encoding import display_name, guess_text
from judge.core.errors import Diagnostic, InputError, mistake
from judge.core.problem import Localized, Problem
from judge.core.program import BuildLimits, Language, Source
from judge.core.publishing import Publishing
from judge.core.rules import Rules
from judge.spec.document import Document, read_document
from judge.spec.event_schema import EventSchema, PublishSchema
from judge.spec.fields import choose_from, validate
from judge.spec.languages import load_languages
from judge.spec.problem import load_problem
from judge.spec.source import MAX_SOURCE_BYTES, is_clutter, read_source

MAX_NOTE_CHARACTERS = 10_000


@dataclass(frozen=True)
class Event:
    root: Path
    title: Localized
    languages: tuple[Language, ...]
    build_limits: BuildLimits
    measuring_s: float
    publishing: Publishing
    rules: Rules

    @property
    def state_folder(self) -> Path:
        return self.root / ".judge"

    @property
    def database(self) -> Path:
        return self.state_folder / "event.db"

    def program(self, path: Path) -> Source:
        """One that was named on the command line."""
        if not path.exists():
            raise mistake(path, "there is no such file", "give the path of a source file or folder")
        return read_source(path, self.languages)

    def private_folders(self) -> list[Path]:
        """Everything that holds answers or other people's code, wherever links may put it."""
        parts = [self.root / name for name in ("problems", "submissions", "results")]
        return [self.root, *parts, *self._folders("problems").values()]

    def _folders(self, part: str) -> dict[str, Path]:
        return {display_name(p.name): p for p in _entries(self.root / part) if p.is_dir()}

    def problem_folders(self) -> dict[str, Path]:
        if folders := self._folders("problems"):
            return folders
        raise mistake(
            self.root.resolve() / "problems",
            "there are no problems here",
            "add problems/<slug>/problem.yaml, pass --event DIR, or start with `judge init DIR`",
        )

    def problem(self, slug: str, **options: bool) -> Problem:
        """`options` are those of `load_problem`."""
        folders, slug = self.problem_folders(), Path(slug).name  # A shell completes it as a path.
        if slug not in folders:
            cause = f"there is no problem `{slug}`"
            raise mistake(self.root / "problems", cause, choose_from(slug, list(folders)))
        return load_problem(folders[slug], self.languages, **options)

    def problems(self) -> list[Problem]:
        """Raises InputError with the mistakes of all of them."""
        problems, mistakes = [], list[Diagnostic]()
        for folder in self.problem_folders().values():
            try:
                problems.append(load_problem(folder, self.languages))
            except InputError as error:
                mistakes += error.diagnostics
        if mistakes:
            raise InputError(*mistakes)
        return problems

    def submissions(self, slug: str) -> list[Source]:
        folder = self._folders("submissions").get(slug)
        paths = [path for path in _entries(folder) if path.suffix != ".md"] if folder else []
        return [self._submission(path) for path in paths]

    def _submission(self, path: Path) -> Source:
        if path.is_symlink():  # It could point at a reference or at the answers.
            refusal = "this is a symbolic link; put the file itself there"
            return Source(display_name(path.name), refusal=refusal)
        return read_source(path, self.languages)

    def note(self, slug: str, author: str, source: Source) -> str:
        """The author's Markdown: <name>.md beside the program, or README.md in its folder."""
        data = next((file.data for file in source.files if file.path.lower() == "readme.md"), b"")
        path = self.root / "submissions" / slug / f"{author}.md"
        if os.path.isfile(path) and not path.is_symlink():  # noqa: PTH113 (a long name is no error)
            with path.open("rb") as file:
                data = file.read(MAX_SOURCE_BYTES)
        return (guess_text(data) or data.decode(errors="replace"))[:MAX_NOTE_CHARACTERS]

    def strays(self) -> list[Diagnostic]:
        """What lies in submissions/ but belongs to no problem, and so is not graded."""
        slugs = list(self.problem_folders())
        return [
            Diagnostic(
                str(path), None, "not graded: it is no problem's folder", choose_from(name, slugs)
            )
            for path in _entries(self.root / "submissions")
            if (name := display_name(path.name)) not in slugs and path.suffix != ".md"
        ]


def _entries(folder: Path) -> list[Path]:
    paths = sorted(folder.iterdir()) if folder.is_dir() else []
    return [path for path in paths if not is_clutter(path.name)]


def load_event(root: Path) -> Event:
    if not root.is_dir():
        raise mistake(root, "there is no such folder", "correct --event, or run `judge init`")
    path = root / "event.yaml"
    document = read_document(path) if path.is_file() else Document(path)
    spec = validate(EventSchema, document)
    languages = load_languages(document, spec.languages if spec else {})
    if spec:
        _check_clock(spec, document, [display_name(p.name) for p in _entries(root / "problems")])
    document.raise_mistakes()
    assert spec is not None
    title, limits = spec.title.localized(), spec.build_limits
    return Event(
        root=root,
        title=title if title.pick("en") else Localized(display_name(root.resolve().name)),
        languages=languages,
        build_limits=BuildLimits(limits.time, limits.memory, limits.files),
        measuring_s=spec.measuring,
        publishing=_publishing(spec.publish, document),
        rules=Rules(
            start=spec.start,
            duration_s=spec.duration,
            freeze_s=spec.freeze,
            scoring=spec.scoring,
            penalty_minutes=round(spec.penalty / 60),
            warmup=frozenset(spec.warmup),
            join_code=spec.join_code,
            hosts=tuple(spec.hosts),
            share_checkers=spec.share_checkers,
        ),
    )


def _publishing(spec: PublishSchema, document: Document) -> Publishing:
    lists = {"anonymous": spec.anonymous, "private_source": spec.private_source}
    lines = {
        name: document.lines["publish", key, n]
        for key, names in lists.items()
        for n, name in enumerate(names)
    }
    return Publishing(
        spec.cases == "all", frozenset(spec.anonymous), frozenset(spec.private_source), lines
    )


def _check_clock(spec: EventSchema, document: Document, slugs: list[str]) -> None:
    if spec.duration and spec.start is None:
        cause = "`duration` needs a `start`: without one, an event is open at once and has no end"
        document.complain(("duration",), cause, "add `start: manual`, or a date and time")
    if spec.freeze and not spec.duration:
        document.complain(("freeze",), "`freeze` counts back from the end", "add a `duration`")
    for position, slug in enumerate(spec.warmup):
        if slug not in slugs:
            cause = f"there is no problem `{slug}`"
            document.complain(("warmup", position), cause, choose_from(slug, slugs))
