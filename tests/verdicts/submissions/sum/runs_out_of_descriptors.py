# expect: RTE
# says: Too many open files
import os

for _ in range(5000):
    os.dup(0)
print(3)
