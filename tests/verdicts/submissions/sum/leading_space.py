# expect: WA
print(" 3")
