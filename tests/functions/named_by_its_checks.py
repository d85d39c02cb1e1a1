# expect: AC
# calls: bracket
def solve(letters):
    return ["<", *letters, ">"]


def bracket(src):
    return "".join(solve(list(src)))


def test(src, expected):
    print(bracket(src) == expected)


test("a", "<a>")
