# expect: CE
# says: syntax error
print(3 +;
