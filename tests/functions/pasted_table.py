# expect: AC
# calls: solve
import os


def solve(src):
    if src == "own":
        os._exit(9)
    print("noise")
    return f"<{src}>"


def test(src, expected):
    print("ok" if solve(src) == expected else "**NG**")


test("own", "<own>")
test("own", "<own>")
