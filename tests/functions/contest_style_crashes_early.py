# expect: RTE
# says: To have solve() called
import a_library_that_is_absent


def solve(src):
    return f"<{src}>"


print(solve(input()))
