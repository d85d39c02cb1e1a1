# expect: AC
print(3, end="\r\n")
