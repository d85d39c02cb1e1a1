"""Print one input. The same arguments, SEED and SIZE, always give the same one."""

import random
import sys

seed, size = map(int, sys.argv[1:])
print("".join(random.Random(seed).choices("abc", k=size)))
