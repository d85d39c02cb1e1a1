# expect: MLE
print(len(b"x" * 100 * 2**20))
