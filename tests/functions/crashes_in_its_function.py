# expect: RTE
# calls: solve
# says: line 6 was passed over: ModuleNotFoundError
# says: File "crashes_in_its_function.py", line 10, in solve

import a_library_that_is_absent


def solve(src):
    return a_library_that_is_absent.bracket(src)
