# expect: CE
# says: syntax error
def solve(
