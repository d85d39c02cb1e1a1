"""Check a Python file's syntax without running it."""

import sys

sys.tracebacklimit = 0
with open(sys.argv[1], "rb") as file:
    source = file.read()
# compile() forgives a bad byte in a comment, which running the file would not.
declares_encoding = b"coding" in b"".join(source.split(b"\n", 2)[:2])
compile(source if declares_encoding else source.decode("utf-8-sig"), sys.argv[1], "exec")
