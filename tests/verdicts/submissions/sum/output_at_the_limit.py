# expect: AC
print("3".ljust(2**20 - 1))
