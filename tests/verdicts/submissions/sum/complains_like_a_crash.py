# expect: AC
import sys

print("MemoryError\nstd::bad_alloc\nSegmentation fault\nKilled", file=sys.stderr)
print(3)
