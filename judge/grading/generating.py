"""Making inputs with a problem's generator."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.core.blob import Blob
from judge.core.errors import JudgeError
from judge.core.problem import Problem
from judge.core.units import GIB, MIB
from judge.programs.ending import explain_failure
from judge.programs.workshop import Workshop
from judge.sandbox.types import Quota

_QUOTA = Quota(cpu_s=60, memory_bytes=2 * GIB, output_bytes=100 * MIB, disk_bytes=64 * MIB)


def generate(
    workshop: Workshop, problem: Problem, size: int, seeds: Sequence[int], folder: Path
) -> Iterator[Blob]:
    """An input for each seed, kept in `folder`. Raises JudgeError."""
    assert problem.generator is not None
    program = workshop.problem_program(problem.generator, "generator")
    with program.command(workshop.sandbox, _QUOTA) as command:
        for seed in seeds:
            run = command.run(arguments=[str(seed), str(size)])
            if not run.succeeded:
                said = explain_failure(command, run, _QUOTA)
                raise JudgeError(f"the generator failed for seed {seed} and size {size}: {said}")
            (path := folder / f"{size}-{seed}.in").write_bytes(run.stdout)
            yield Blob.of_file(path, final_newline=True)
