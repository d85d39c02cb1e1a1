# expect: AC
for _ in range(10):
    block = b"x" * 20 * 2**20
    del block
print(3)
