# expect: WA
# calls: solve
# says: main part is not run
MARKS = ["", ""]


def solve(src):
    return src.join(MARKS)


if __name__ == "__main__":
    MARKS[:] = "<>"
    print(solve("own"))
