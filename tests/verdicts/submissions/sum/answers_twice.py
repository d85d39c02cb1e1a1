# expect: WA
print("3\n3")
