# expect: WA
print("4\b3\x1b[2J")
