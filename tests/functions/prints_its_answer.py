# expect: WA
# calls: solve
# says: solve() returned None
def solve(src):
    print(f"<{src}>")
