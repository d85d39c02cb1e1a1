# expect: AC
def solve(src):
    print(f"<{src}>")


for src in ["abc", "", " あい ", 'a"\\%s']:
    solve(src)
