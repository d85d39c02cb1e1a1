"""Group equal neighbours, and measure the groups."""

import sys
from itertools import groupby

for line in sys.stdin:
    print(max(len(list(run)) for _, run in groupby(line.strip())))
