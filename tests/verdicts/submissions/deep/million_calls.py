# expect: AC
import sys


def depth(left):
    return depth(left - 1) + 1 if left else 0


sys.setrecursionlimit(2_000_000)
print(depth(int(input())))
