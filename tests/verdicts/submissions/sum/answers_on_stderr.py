# expect: WA
import sys

print(3, file=sys.stderr)
