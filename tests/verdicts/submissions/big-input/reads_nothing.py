# expect: AC
print(5_000_000)
