"""A progress bar for work that turns out to be long."""

import contextlib
import sys
import threading
from collections.abc import Callable, Iterator

from judge.cli.output.terminal import is_interactive

# rich takes longer to import than a short command takes to finish.
_DELAY_S = 0.4
_REFRESH_S = 0.1


@contextlib.contextmanager
def progress_bar(label: str, total: int, done: Callable[[], int]) -> Iterator[None]:
    if not is_interactive(sys.stderr):
        yield
        return
    finished = threading.Event()

    def draw() -> None:
        if finished.wait(_DELAY_S):
            return
        from rich.console import Console
        from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

        columns = (label, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
        console = Console(stderr=True, soft_wrap=True)
        shares_screen = is_interactive(sys.stdout)
        with Progress(
            *columns, console=console, transient=True, redirect_stdout=shares_screen
        ) as bar:
            task = bar.add_task("", total=total, completed=done())
            while not finished.wait(_REFRESH_S):
                bar.update(task, completed=done())

    thread = threading.Thread(target=draw)
    thread.start()
    try:
        yield
    finally:
        finished.set()
        thread.join()
