# expect: AC
import sys
import threading


def depth(left):
    return depth(left - 1) + 1 if left else 0


sys.setrecursionlimit(2_000_000)
threading.stack_size(2**30)
threading.Thread(target=lambda: print(depth(int(input())))).start()
