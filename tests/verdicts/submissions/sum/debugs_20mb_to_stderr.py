# expect: AC
import sys

sys.stderr.write("debug line\n" * 2_000_000)
print(3)
