# expect: MLE
kept = []
try:
    for _ in range(200):
        kept.append(b"x" * 2**20)
except MemoryError:
    kept.clear()
print(3)
