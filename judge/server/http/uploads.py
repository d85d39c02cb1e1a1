"""A browser's submission form, as an upload."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile

from judge.contest.model import Upload
from judge.core.problem import Problem
from judge.core.program import Language, SourceFile
from judge.event.errors import Invalid
from judge.event.intake import reported_outputs, unzipped
from judge.server.http.context import field
from judge.spec.packing import needs_folder, tidied

# With scripts off, a folder is edited in text fields, each named by this and its path.
FILE_FIELD = "file:"


async def read_upload(form: FormData, problem: Problem, languages: Sequence[Language]) -> Upload:
    upload = await read_program(form, languages)
    if not (text := _text(form, "outputs")).strip():
        return upload
    outputs = reported_outputs(problem, _split_outputs(text, problem))
    return replace(upload, outputs=outputs, language_name=field(form, "language_name"))


async def read_program(form: FormData, languages: Sequence[Language]) -> Upload:
    named = [
        (part.filename, await part.read())
        for part in (*form.getlist("files"), *form.getlist("folder"))
        if isinstance(part, UploadFile) and part.filename
    ]
    await form.close()
    named = named or [
        (name.removeprefix(FILE_FIELD), _text(form, name).encode())
        for name in form
        if name.startswith(FILE_FIELD)
    ]
    code = _text(form, "source")
    if named and code.strip():
        raise Invalid("code-and-files")
    files = tuple(SourceFile(*pair) for pair in tidied(named or [("main.txt", code.encode())]))
    files = await run_in_threadpool(unzipped, files, languages)
    picked = next((one for one in languages if one.id == field(form, "language")), None)
    if picked and picked.suffixes and files and not needs_folder(files):
        return _in_language(files[0], picked, languages)
    return Upload(files, needs_folder(files))


def _text(form: FormData, name: str) -> str:
    return field(form, name).replace("\r\n", "\n")


def says_no_language(path: str) -> bool:
    return PurePosixPath(path).suffix.lower() in ("", ".txt")


def _in_language(file: SourceFile, picked: Language, languages: Sequence[Language]) -> Upload:
    """A suffix of another language wins, as with scripts off the menu may be untouched."""
    if says_no_language(file.path):
        file = SourceFile(PurePosixPath(file.path).stem + picked.suffixes[0], file.data)
    sharing = [one for one in languages if PurePosixPath(file.path).suffix in one.suffixes]
    return Upload((file,), language=picked.id if picked in sharing[1:] else "")


def _split_outputs(text: str, problem: Problem) -> list[str]:
    """A line for each sample, or longer outputs with a line `---` between them."""
    count = sum(case.sample for case in problem.cases)
    if count == 1:
        return [text]
    if len(parts := text.split("\n---\n")) == count and problem.judging.io != "lines":
        return parts
    lines = text.split("\n")
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    return lines
