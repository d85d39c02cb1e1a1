"""What `conda activate` would set. It is worked out once, at the install, and not for each run."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rattler.shell import ActivationVariables, Shell
from rattler.shell import activate as activation_script

from judge.core.program import PLACEHOLDER, Words
from judge.sandbox.system import SEARCH_PATH

_DUMP = "import json, os; print(json.dumps(dict(os.environ)))"
_TIMEOUT_S = 300  # GHC's script rebuilds its package database.


def activate(prefix: Path) -> tuple[tuple[tuple[str, str], ...], Words]:
    """The variables that the packages' scripts set, and the prefix's folders on PATH."""
    variables = ActivationVariables(None, SEARCH_PATH)
    script = activation_script(prefix, variables, Shell.bash).script
    with tempfile.TemporaryDirectory(dir=prefix) as home:
        before, after = _environment("", home), _environment(script, home)
    path = after.pop("PATH").split(os.pathsep)
    env = tuple(
        (name, value)
        for name, value in sorted(after.items())
        if value != before.get(name)
        and "BACKUP" not in name.upper()  # For `conda deactivate`.
        and home not in value  # A program's home is its scratch folder.
        and not PLACEHOLDER.search(value)
    )
    return env, tuple(dict.fromkeys(part for part in path if Path(part).is_relative_to(prefix)))


def _environment(script: str, home: str) -> dict[str, str]:
    """Nothing of the user's own environment may reach a contestant's program."""
    done = subprocess.run(
        ["bash", "-c", f'{{ :\n{script}\n}} >&2\nexec "$0" -I -S -c "$1"', sys.executable, _DUMP],
        env={"PATH": os.pathsep.join(SEARCH_PATH), "HOME": home, "LC_CTYPE": "C.UTF-8"},
        cwd=home,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        timeout=_TIMEOUT_S,
    )
    if done.returncode or not done.stdout:
        raise OSError("a package's activation script failed")
    return dict(json.loads(done.stdout))
