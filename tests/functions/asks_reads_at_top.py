# judge: function
# expect: AC
# calls: solve
def solve(src):
    return f"<{src}>"


print(solve(input()))
