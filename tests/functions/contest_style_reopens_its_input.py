# expect: WA
def solve(src):
    return f"<{src}>"


for _ in open("/dev/" + "std" + "in"):
    print("wrong")
