# expect: AC
# 答えの表
print(len("表ソ能"))
