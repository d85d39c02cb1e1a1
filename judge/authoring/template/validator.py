"""Exit with 42 if the input is one that the statement allows."""

import re
import sys

if not re.fullmatch(r"[a-z]{1,100}\n", sys.stdin.read()):
    sys.exit("expected one line of 1 to 100 lower-case letters")
sys.exit(42)
