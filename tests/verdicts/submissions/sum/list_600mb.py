# expect: MLE
# says: memory limit
print(([3] * 75_000_000)[-1])
