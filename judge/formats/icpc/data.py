"""Reading a package's data/: its cases, groups and validator flags."""

from dataclasses import replace
from pathlib import Path

from judge.core.blob import Blob
from judge.core.encoding import display_name
from judge.core.errors import mistake
from judge.core.problem import Case, Group
from judge.formats.folder import Folder
from judge.formats.icpc.settings import Settings
from judge.formats.imported import Notes
from judge.formats.rows import check_case_count
from judge.spec.problem_schema import MAX_POINTS


class Data:
    def __init__(self, folder: Folder, is_legacy: bool, notes: Notes) -> None:
        self._folder, self._is_legacy, self._notes = folder, is_legacy, notes
        self._root = folder.root / "data"
        self.settings: dict[Path, Settings] = {}
        self._inputs = [
            path
            for part in ("sample", "secret")
            for path in sorted(folder.files, key=lambda path: (*path.parent.parts, path.stem))
            if path.suffix == ".in"
            and path.is_relative_to(self._root / part)
            and not any(name.endswith(".files") for name in path.relative_to(self._root).parts)
        ]
        if not self._inputs:
            cause = "there are no cases in sample/ or secret/"
            raise mistake(self._root, cause, "add NAME.in and NAME.ans")
        for part in ("sample", "secret"):  # A sample may be in both, and then counts once.
            if count := sum(path.is_relative_to(self._root / part) for path in self._inputs):
                check_case_count(self._root / part, count)

    def _settings(self, group: Path) -> Settings:
        if group not in self.settings:
            path = group / "test_group.yaml"
            if self._is_legacy or not path.exists():  # Early drafts kept the old name.
                path = group / "testdata.yaml"
            self.settings[group] = Settings(self._folder.use(path))
        return self.settings[group]

    def _inherited(self, group: Path, key: str) -> Settings:
        """The nearest settings that give the key."""
        while self._settings(group).get(key) is None and group != self._root:
            group = group.parent
        return self._settings(group)

    def flags(self) -> list[str]:
        key = "output_validator_flags" if self._is_legacy else "output_validator_args"
        groups = dict.fromkeys(path.parent for path in self._inputs)
        *others, last = (self._inherited(group, key).words(key) for group in groups)
        if any(flags != last for flags in others):
            self._notes.append(f"groups differ in `{key}`; all now use the last group's: {last}")
        return last

    def groups(self) -> tuple[Group, ...]:
        """All of a scoring problem's groups, or none: a part would give wrong totals."""
        names = dict.fromkeys(map(self._group_of, self._inputs))
        points = {name: self._points(self._root / "secret" / name) for name in names if name}
        if points and None not in points.values() and self._adds_groups():
            return tuple(Group(display_name(name), value or 0) for name, value in points.items())
        self._notes.append("scoring is not imported: only all-or-nothing groups that add up are")
        return ()

    def _adds_groups(self) -> bool:
        secret = self._root / "secret"
        if any(path.parent == secret for path in self._inputs):
            return False
        key = "grader_flags" if self._is_legacy else "score_aggregation"
        return {"min", "max", "avg", "pass-fail"}.isdisjoint(self._settings(secret).keywords(key))

    def _points(self, group: Path) -> float | None:
        if not self._is_legacy:
            own = self._settings(group)
            is_whole = own.word("score_aggregation") in (None, "pass-fail", "min")
            is_bounded = own.word("max_score") != "unbounded"
            return own.number("max_score", most=MAX_POINTS) if is_whole and is_bounded else None
        if "min" not in self._inherited(group, "grader_flags").keywords("grader_flags"):
            return None
        points = self._inherited(group, "accept_score").number("accept_score", most=MAX_POINTS)
        return 1 if points is None else points

    def _group_of(self, path: Path) -> str | None:
        part, first, *rest = path.relative_to(self._root).parts
        return first if part == "secret" and rest else None

    def cases(self, is_grouped: bool, is_interactive: bool) -> tuple[Case, ...]:
        cases: dict[str, Case] = {}
        for path in self._inputs:
            _, part, name = self._folder.name(path).removesuffix(".in").split("/", 2)
            group = display_name(self._group_of(path) or "") if is_grouped else ""
            text, answer = (
                self._folder.blob(path, is_input=True),
                self._answer(path, is_interactive),
            )
            twin = cases.get(name.rpartition("/")[2])
            # A sample that is also scored, or fills an empty secret/, is there twice.
            is_same = twin and (twin.input.digest, twin.expected.digest) == (
                text.digest,
                answer.digest,
            )
            if twin and is_same and twin.sample and part == "secret" and not twin.group:
                cases[twin.name] = replace(twin, group=group or None)
                continue
            while name in cases:
                name = f"{part}/{name}"
            cases[name] = Case(name, text, answer, part == "sample", group or None)
        return tuple(cases.values())

    def _answer(self, case: Path, is_interactive: bool) -> Blob:
        if (path := case.with_suffix(".ans")).is_file():
            return self._folder.blob(path)
        if is_interactive:
            return Blob.of_text("")
        raise mistake(path, "this file is missing", f"add it, or remove {case.name}")
