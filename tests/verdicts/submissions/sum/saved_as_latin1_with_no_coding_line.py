# expect: CE
# says: utf-8
# café
print(3)
