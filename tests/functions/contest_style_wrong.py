# expect: WA
import sys


def solve(src):
    return f"<{src}>"


for line in sys.stdin:
    print(solve(line[:-1]) + "!")
