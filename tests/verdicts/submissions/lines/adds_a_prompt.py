# expect: WA
import sys

print("numbers?")
for line in sys.stdin:
    print(sum(map(int, line.split())))
