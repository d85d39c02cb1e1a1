# coding: cp932
# expect: AC
print(len("表ソ能"))
