"""Deciding whether an output answers a case."""

import contextlib
from collections.abc import Callable, Iterator

from judge.core.problem import Case, Problem, ProgramChecker, TokensChecker, UnorderedChecker
from judge.grading.checkers.exact import first_difference
from judge.grading.checkers.output_validator import open_output_validator
from judge.grading.checkers.tokens import check_tokens, check_unordered
from judge.programs.builder import Builder

# Returns why the output is wrong, or None if it is right. Raises JudgeError if it cannot tell.
Check = Callable[[Case, bytes], str | None]


@contextlib.contextmanager
def open_checker(problem: Problem, builder: Builder) -> Iterator[Check]:
    match problem.judging.checker:
        case ProgramChecker(source):
            with open_output_validator(problem, source, "checker", builder) as validator:
                yield lambda case, output: validator.complaint(validator.run(case, [output]))
        case TokensChecker() as rules:
            yield lambda case, output: check_tokens(rules, b"".join(case.expected.chunks()), output)
        case UnorderedChecker(separator):
            yield lambda case, output: check_unordered(
                separator, b"".join(case.expected.chunks()), output
            )
        case _:
            yield _check_exact


def _check_exact(case: Case, output: bytes) -> str | None:
    if (difference := first_difference(case.expected, output)) is None:
        return None
    if not output.strip():
        return "The program printed no answer."
    if difference.output is None:
        return f"The output ends before line {difference.line}."
    if not difference.expected and difference.line > case.expected.lines:
        return f"The output goes on after the answer, at line {difference.line}."
    return f"The output differs from the answer on line {difference.line}."
