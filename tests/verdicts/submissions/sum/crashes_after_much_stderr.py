# expect: RTE
# says: the real reason
import sys

sys.stderr.write("debug line\n" * 200_000)
raise ValueError("the real reason")
