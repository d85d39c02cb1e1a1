# expect: WA
print(4)
