"""A browser's submission form, as an upload."""

import re

from starlette.datastructures import FormData, UploadFile

from judge.contest.model import Upload
from judge.core.problem import Problem
from judge.core.program import Language, SourceFile
from judge.event.intake import reported_outputs
from judge.server.http.context import field


async def read_upload(form: FormData, problem: Problem, languages: tuple[Language, ...]) -> Upload:
    chosen = [
        part for part in form.getlist("files") if isinstance(part, UploadFile) and part.filename
    ]
    files = [
        SourceFile(re.split(r"[/\\]", part.filename or "")[-1], await part.read())
        for part in chosen
    ]
    await form.close()
    if not files:
        files = [_pasted(field(form, "source"), field(form, "language"), languages)]
    outputs = None
    if (text := field(form, "outputs").replace("\r\n", "\n")).strip():
        outputs = reported_outputs(problem, _split_outputs(text, problem))
    return Upload(tuple(files), len(files) > 1, outputs)


def _pasted(code: str, wanted: str, languages: tuple[Language, ...]) -> SourceFile:
    language = next((one for one in languages if one.id == wanted and one.suffixes), None)
    suffix = language.suffixes[0] if language else ".txt"
    owner = next((one for one in languages if suffix in one.suffixes), None)
    if language and owner is not language:  # As PyPy shares .py with Python.
        comment = "#" if suffix in (".py", ".rb", ".pl", ".sh") else "//"
        code = f"{comment} judge: language {language.id}\n{code}"
    return SourceFile(f"main{suffix}", code.replace("\r\n", "\n").encode())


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
