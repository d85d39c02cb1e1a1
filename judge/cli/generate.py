"""`judge generate`."""

from pathlib import Path
from typing import Annotated

import typer

from judge.authoring.answers import batches_of
from judge.authoring.case_list import update_cases
from judge.authoring.generate import GENERATED, generate_cases
from judge.cli import options
from judge.cli.progress import progress_bar
from judge.cli.running import open_grader
from judge.cli.terminal import say
from judge.core.problem import Case
from judge.spec.event import load_event


def generate(
    slug: options.ProblemSlug,
    size: options.Size = None,
    count: Annotated[
        int | None, typer.Option(min=1, max=10_000, metavar="N", help="Seeds for each size.")
    ] = None,
    backend: options.Backend = None,
    no_sandbox: options.NoSandbox = False,
    folder: options.EventFolder = Path(),
) -> None:
    """Add generated cases to a problem, in place of those generated before."""
    event = load_event(folder)
    problem = event.problem(Path(slug).name, may_be_empty=True)
    batches, cases = batches_of(problem, size, count), list[Case]()
    total = sum(batch.count for batch in batches)
    with (
        open_grader(event, backend, no_sandbox) as grader,
        progress_bar("Cases", total, lambda: len(cases)),
    ):
        cases.extend(generate_cases(grader.workshop, problem, batches))
    target = event.problem_folders()[problem.slug]
    update_cases(target, cases, replacing=GENERATED)
    repeats = f" ({total - len(cases)} repeats left out)" if len(cases) < total else ""
    say(f"Wrote {len(cases)} generated cases to {target / 'problem.yaml'}{repeats}.")
