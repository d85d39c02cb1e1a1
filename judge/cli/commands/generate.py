"""`judge generate`."""

from pathlib import Path
from typing import Annotated

import typer

from judge.authoring.answers import batches_of
from judge.authoring.case_list import update_cases
from judge.authoring.generate import generate_cases, merge
from judge.cli import options
from judge.cli.output.progress import progress_bar
from judge.cli.output.terminal import say, warn
from judge.core.problem import Case
from judge.event.graders import open_grader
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
    problem = event.problem(slug, may_be_empty=True)
    batches, cases = batches_of(problem, size, count), list[Case]()
    total = sum(batch.count for batch in batches)
    with (
        open_grader(event, backend, no_sandbox, warn) as grader,
        progress_bar("Cases", total, lambda: len(cases)),
    ):
        cases.extend(generate_cases(grader.builder, problem, batches))
    target = event.problem_folders()[problem.slug]
    added, dropped = merge(problem, cases)
    update_cases(target, added, dropped)
    changes = f"{len(added)} written, {len(dropped)} removed, {total - len(cases)} repeats left out"
    say(f"{target / 'problem.yaml'} has {len(cases)} generated cases ({changes}).")
    if cases and not problem.judging.interactor and not any(case.expected.size for case in cases):
        warn(f"warning: every answer is empty; does {problem.references[0].name} print them?")
