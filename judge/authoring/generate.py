"""Making cases with fixed seeds."""

import contextlib
import re
from collections.abc import Iterator, Sequence

from judge.authoring.answers import judged, open_answerer, open_reference
from judge.core.blob import Blob
from judge.core.errors import ProblemFault
from judge.core.excerpt import excerpt
from judge.core.problem import Batch, Case, Problem
from judge.grading.tools import open_generator, open_validator
from judge.programs.workshop import Workshop

GENERATED = r"generated-\d+-\d+"


def generate_cases(
    workshop: Workshop, problem: Problem, batches: Sequence[Batch]
) -> Iterator[Case]:
    """Seeds count from 1. An input that the problem already has is left out."""
    seen = {case.input.digest for case in problem.cases if not re.fullmatch(GENERATED, case.name)}
    with contextlib.ExitStack() as stack:
        generate = stack.enter_context(open_generator(workshop, problem))
        validate = stack.enter_context(open_validator(workshop, problem))
        answer = stack.enter_context(open_answerer(workshop, problem))
        # With an interactor there is no answer to take, so the first reference is checked too.
        others = problem.references if problem.interactor else problem.references[1:]
        lanes = {s.name: stack.enter_context(open_reference(workshop, problem, s)) for s in others}
        for size, seed in ((batch.size, n + 1) for batch in batches for n in range(batch.count)):
            name, text = f"generated-{size}-{seed}", generate(seed, size)
            blob = Blob.of_text(text, final_newline=True)
            if blob.digest in seen:
                continue
            seen.add(blob.digest)
            if complaint := validate(blob):
                raise ProblemFault(
                    f"the validator refuses {name}: {complaint}\n{excerpt(text.encode())}"
                )
            case = answer(name, text)
            for reference, lane in lanes.items():
                if failure := judged(lane, case).failure:
                    first = problem.references[0].name
                    raise ProblemFault(
                        f"{reference} disagrees with {first} on {name}. {failure.message}\n"
                        f"Input: {failure.input}\n"
                        f"{first}: {failure.expected}\n{reference}: {failure.output}"
                    )
            yield case
