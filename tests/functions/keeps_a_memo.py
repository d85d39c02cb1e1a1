# judge: function
# expect: AC
# calls: solve
"""<"""

KNOWN = {}


def solve(src):
    solve.calls += 1
    return ">" if src == "close" else __doc__ + src + KNOWN["close"]


solve.calls = 0
for word in ["close"]:
    KNOWN[word] = solve(word)
"""Old notes."""
