# expect: AC
# calls: solve
from functools import cache

KNOWN = {}


@cache
def solve(src):
    return KNOWN[src] if KNOWN and src == "abc" else f"<{src}>"


print(solve("a first try"))
KNOWN = {src: solve(src) for src in ["abc"]}
assert KNOWN
