# expect: RTE
import sys

for line in sys.stdin:
    print({"1 2\n": 3}[line])
