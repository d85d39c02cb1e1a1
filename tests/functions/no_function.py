# expect: WA
# says: def solve(src):
print("ok")
