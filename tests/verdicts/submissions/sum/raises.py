# expect: RTE
# says: ZeroDivisionError
print(1 // 0)
