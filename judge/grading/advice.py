"""What to tell an author whose program read no input, or whose function may be miscalled."""

from judge.core.problem import Problem
from judge.core.program import Source
from judge.core.results import Grade, Verdict
from judge.core.text.messages import Message
from judge.spec.comments import as_comment
from judge.spec.function import (
    USUAL_NAMES,
    candidates,
    has_own_main,
    may_read_input,
    plain_function,
)

_NAMED_CANDIDATES = 5


def advice_on_unread_input(source: Source, problem: Problem, verdict: Verdict) -> Message | None:
    """What to add to a program that ran as written, and got `verdict` without reading."""
    language, judging = source.language, problem.judging
    if not language or verdict in (Verdict.AC, Verdict.JE, Verdict.SKIP):
        return None
    if judging.io == "file" or judging.interactor:
        return None
    if verdict != Verdict.WA and may_read_input(source):  # It stopped before it got there.
        function = plain_function(source)
        comment = _comment(source, function)
        return (
            Message.of("may-read-later", function=function, comment=comment) if function else None
        )
    if not (source.entry and language.function_example):
        return _with_lines("unread-read-input", language.self_test)
    if len(names := candidates(source)) > 1:
        named = ", ".join(f"`{name}`" for name in names[:_NAMED_CANDIDATES])
        return Message.of("unclear-function", names=named, comment=_comment(source, "NAME"))
    return _with_lines("unread-add-function", language.function_example)


def _with_lines(code: str, example: str) -> Message | None:
    lines = "\n" + example.strip()
    return Message.of("with-output", first=Message.of(code), output=lines) if example else None


def advice_on_call(source: Source, problem: Problem, grade: Grade) -> Message | None:
    """For a function that fails a sample, which its author will have seen it pass at home."""
    verdicts = zip(problem.cases, (case.verdict for case in grade.cases), strict=False)
    if not any(case.sample and verdict in (Verdict.WA, Verdict.RTE) for case, verdict in verdicts):
        return None
    if not (source.wants_function or grade.function in USUAL_NAMES):
        comment = _comment(source, "NAME")
        return Message.of("guessed-function", function=grade.function, comment=comment)
    return Message.of("main-not-run", function=grade.function) if has_own_main(source) else None


def _comment(source: Source, function: str) -> str:
    text = f"judge: function {function}"
    return as_comment(text, source.entry or "") or text
