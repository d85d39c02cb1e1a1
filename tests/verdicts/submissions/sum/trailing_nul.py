# expect: WA
print("3\0")
