"""Walk along the word, counting the current run."""

import sys

for line in sys.stdin:
    best, run, previous = 0, 0, ""
    for letter in line.strip():
        run = run + 1 if letter == previous else 1
        best, previous = max(best, run), letter
    print(best)
