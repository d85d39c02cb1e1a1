# judge: function second
# expect: AC
# calls: second
def solve(src):
    return "wrong"


def second(src):
    return f"<{src}>"
