# expect: MLE
# says: memory limit
puts ("3" * 200_000_000)[-1]
