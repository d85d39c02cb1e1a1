# expect: CE
# says: SyntaxError
print(3
