# judge: function
# expect: AC
# calls: solve
print("noise")


def solve(src):
    print("more noise")
    return f"<{src}>"
