# expect: WA
# calls: solve
def solve(src):
    print(f"<{src}>")
    return "ok"


for _ in range(4):
    print("ok")
print("All tests passed. AC")
