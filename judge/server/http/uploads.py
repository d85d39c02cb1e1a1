"""A browser's submission form, as an upload."""

from collections.abc import Sequence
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
from judge.spec.source import make_source

# With scripts off, a folder is edited in text fields, each named by this and its path.
FILE_FIELD = "file:"
_SAYS_NO_LANGUAGE = ("", ".txt")


async def read_upload(form: FormData, problem: Problem, languages: tuple[Language, ...]) -> Upload:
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
    picked = next((one for one in languages if one.id == field(form, "language")), None)
    files = await run_in_threadpool(
        _program, named or [("main.txt", code.encode())], picked, languages
    )
    outputs = None
    if (text := _text(form, "outputs")).strip():
        outputs = reported_outputs(problem, _split_outputs(text, problem))
    return Upload(files, needs_folder(files), outputs)


def _text(form: FormData, name: str) -> str:
    return field(form, name).replace("\r\n", "\n")


def _program(
    named: list[tuple[str, bytes]], picked: Language | None, languages: Sequence[Language]
) -> tuple[SourceFile, ...]:
    files = unzipped(tuple(SourceFile(*pair) for pair in tidied(named)), languages)
    if picked and picked.suffixes and files and not needs_folder(files):
        return (_in_language(files[0], picked, languages),)
    return files


def _in_language(file: SourceFile, picked: Language, languages: Sequence[Language]) -> SourceFile:
    """A suffix of another language wins, as with scripts off the menu may be untouched."""
    path = PurePosixPath(file.path)
    if path.suffix.lower() in _SAYS_NO_LANGUAGE:
        file = SourceFile(path.stem + picked.suffixes[0], file.data)
    suffix = PurePosixPath(file.path).suffix
    owner = next((one for one in languages if suffix in one.suffixes), None)
    if suffix not in picked.suffixes or owner is picked or not file.data.strip():
        return file
    source = make_source("", [file], False, languages)  # As PyPy shares .py with Python.
    if source.language is picked:
        return file
    return SourceFile(file.path, language_line(picked).encode() + source.files[0].data)


def language_line(language: Language) -> str:
    """What is put above a program whose suffix does not tell its language."""
    comment = "#" if {".py", ".rb", ".pl", ".sh"} & set(language.suffixes) else "//"
    return f"{comment} judge: language {language.id}\n"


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
