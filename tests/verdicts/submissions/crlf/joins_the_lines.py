# expect: WA
print("2 3")
