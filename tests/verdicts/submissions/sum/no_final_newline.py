# expect: AC
print(3, end="")
