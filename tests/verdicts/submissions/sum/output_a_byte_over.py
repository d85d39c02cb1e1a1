# expect: OLE
print("3".ljust(2**20))
