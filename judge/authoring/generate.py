"""Making cases with fixed seeds."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from judge.authoring.answers import judged, open_answerer, open_reference
from judge.core.blob import Blob
from judge.core.errors import ProblemFault
from judge.core.problem import Batch, Case, Problem
from judge.core.text.excerpt import excerpt
from judge.grading.tools import open_generator, open_validator
from judge.programs.builder import Builder

_GENERATED = r"generated-\d+-\d+"


def generate_cases(builder: Builder, problem: Problem, batches: Sequence[Batch]) -> Iterator[Case]:
    """Seeds count from 1. An input that the problem already has is left out."""
    seen = {case.input.digest for case in problem.cases if not re.fullmatch(_GENERATED, case.name)}
    with contextlib.ExitStack() as stack:
        generate = stack.enter_context(open_generator(builder, problem))
        validate = stack.enter_context(open_validator(builder, problem))
        answer = stack.enter_context(open_answerer(builder, problem))
        # With an interactor there is no answer to take, so the first reference is checked too.
        others = problem.references if problem.judging.interactor else problem.references[1:]
        runners = {s.name: stack.enter_context(open_reference(builder, problem, s)) for s in others}
        for batch, seed in ((each, n + 1) for each in batches for n in range(each.count)):
            name, text = f"generated-{batch.size}-{seed}", generate(seed, batch.size)
            blob = Blob.of_text(text, final_newline=True)
            if blob.digest in seen:
                continue
            seen.add(blob.digest)
            if complaint := validate(blob):
                raise ProblemFault(
                    f"the validator refuses {name}: {complaint}\n{excerpt(text.encode())}"
                )
            case = replace(answer(name, text), group=batch.group)
            for reference, runner in runners.items():
                if failure := judged(runner, case).failure:
                    first = problem.references[0].name
                    raise ProblemFault(
                        f"{reference} disagrees with {first} on {name}. {failure.message}\n"
                        f"Input: {failure.input}\n"
                        f"{first}: {failure.expected}\n{reference}: {failure.output}\n"
                        f"{failure.stderr}"
                    )
            yield case


def merge(problem: Problem, cases: Sequence[Case]) -> tuple[list[Case], set[str]]:
    """The cases to add, and the names of those to drop. An unchanged one is left as it stands."""
    old = {case.name: case for case in problem.cases if re.fullmatch(_GENERATED, case.name)}
    added, dropped = [], set(old)
    for case in cases:
        if (earlier := old.get(case.name)) is None:
            added.append(case)
        elif earlier.as_pair() == case.as_pair() and (earlier.group or not case.group):
            dropped.remove(case.name)
        else:
            added.append(replace(case, sample=earlier.sample, group=earlier.group or case.group))
    left = {case.group for case in (*added, *(c for c in problem.cases if c.name not in dropped))}
    if empty := [group.name for group in problem.groups if group.name not in left]:
        raise ProblemFault(f"this would leave the group {empty[0]} with no case")
    return added, dropped
