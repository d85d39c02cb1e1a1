# expect: AC
print("3  \n\n")
