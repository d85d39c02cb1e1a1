"""A chosen back end, with the temporary folders and open boxes that belong to it."""

import contextlib
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from judge.sandbox.box import Box
from judge.sandbox.supervisor.scratch import sweep
from judge.sandbox.system import system_paths
from judge.sandbox.types import Backend, Quota, View


class Stopped(Exception):
    """`Sandbox.stop` was called, so the work under way has no result."""


class Sandbox:
    def __init__(self, backend: Backend, hidden: Iterable[Path] = ()) -> None:
        self.backend = backend
        self._temporary = Path(tempfile.gettempdir()).resolve()
        private = (*hidden, Path.home(), self._temporary)
        self._hidden = tuple(dict.fromkeys(path.resolve() for path in private))
        self._boxes: set[Box] = set()
        self._lock = threading.Lock()
        self._stopped = False

    @property
    def name(self) -> str:
        return self.backend.name

    @contextlib.contextmanager
    def folder(self) -> Iterator[Path]:
        """A temporary folder that only a box it is given to can reach."""
        parent = Path(tempfile.mkdtemp(prefix="judge-", dir=self._temporary))
        try:
            # The parent stays private even when the folder changes hands or modes.
            (folder := parent / "box").mkdir()
            folder.chmod(0o755)
            yield folder
        finally:
            sweep(str(parent))
            parent.rmdir()

    @contextlib.contextmanager
    def open(
        self, quota: Quota, readable: Iterable[Path] = (), writable: Iterable[Path] = ()
    ) -> Iterator[Box]:
        with self.folder() as scratch:
            paths = (*system_paths(), *readable)
            # A path may be named through a link; its target must be there too.
            visible = dict.fromkeys(p for path in paths for p in (path, path.resolve()))
            view = View(scratch, tuple(visible), tuple(writable), self._hidden)
            box = Box(self.backend.launch(view, quota), view, quota)
            try:
                with self._lock:
                    self._boxes.add(box)
                self.raise_if_stopped()
                yield box
            finally:
                with self._lock:
                    self._boxes.remove(box)
                box.close()

    def stop(self) -> None:
        """End every run, in every thread, and refuse new ones."""
        with self._lock:
            self._stopped = True
            for box in self._boxes:
                box.interrupt()

    def raise_if_stopped(self) -> None:
        if self._stopped:
            raise Stopped
