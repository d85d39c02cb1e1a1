"""Check a Python file's syntax without running it."""

import sys

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as file:
    compile(file.read(), sys.argv[1], "exec")
