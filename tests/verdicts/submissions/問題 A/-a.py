# expect: AC
print(3)
