"""The programs in an event's folder: references, examples, and files that belong to someone."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace

from judge.contest.model import Contestant, Submission
from judge.core.problem import Problem
from judge.core.text.names import name_key
from judge.event.record import Record
from judge.grading.job import Job
from judge.spec.note import Note


@dataclass(frozen=True, eq=False)
class FolderProgram:
    """A program to grade. A reference or an example is nobody's `submission`."""

    job: Job
    note: Note = field(default_factory=Note)
    submission: Submission | None = None
    owner: Contestant | None = None

    @property
    def is_example(self) -> bool:
        return self.job.role == "contestant" and bool(self.job.source.declared)


def references_of(problem: Problem) -> list[FolderProgram]:
    return [FolderProgram(Job(problem, source, "reference")) for source in problem.references]


def read_folder(record: Record, warn: Callable[[str], None]) -> list[FolderProgram]:
    """Problem by problem, references first."""
    programs = []
    for slug, problem in record.problems.items():
        programs += references_of(problem)
        programs += [
            FolderProgram(Job(problem, source), note)
            for source, note in record.event.noted_submissions(slug, warn)
        ]
    files = [each for each in programs if each.job.role == "contestant" and not each.is_example]
    owners = _owners(files, record.contest.state.contestants.values())
    late = {each for each in files if record.store or each.note.late}
    in_time = {owners[each].id for each in files if each not in late}
    found = []
    # Ids below zero cannot meet a stored one.
    for number, each in enumerate(programs, 1):
        if who := owners.get(each):
            slug, language = each.job.problem.slug, each.job.source.language
            if who.removed:
                name = f"submissions/{slug}/{each.job.source.name}"
                warn(f"warning: {name} is left out, as {who.name} was removed from the event")
                continue
            submission = Submission(
                -number,
                who.id,
                slug,
                language.id if language else "",
                origin="late file" if each in late else "file",
            )
            who = replace(who, is_guest=who.id < 0 and who.id not in in_time)
            each = replace(each, submission=submission, owner=who)
        found.append(each)
    return found


def claimants(stem: str) -> list[str]:
    """Those whose file this could be, the likeliest first: `a.b.c`, `a.b` and `a`."""
    words = stem.split(".")
    return [".".join(words[:count]) for count in range(len(words), 0, -1)]


def _owners(
    files: Iterable[FolderProgram], joined: Iterable[Contestant]
) -> dict[FolderProgram, Contestant]:
    """`NAME.anything` belongs to NAME if that is someone, so short names are settled first."""
    people = {name_key(who.name): who for who in joined}
    owners = {}
    for each in sorted(
        files, key=lambda f: 0 if f.note.author else 1 + f.job.source.stem.count(".")
    ):
        name = unicodedata.normalize("NFC", each.note.author or each.job.source.stem)
        keys = map(name_key, [name] if each.note.author else claimants(name))
        key = next((key for key in keys if key in people), name_key(name))
        owners[each] = people.setdefault(key, Contestant(-len(people) - 1, name))
    return owners
