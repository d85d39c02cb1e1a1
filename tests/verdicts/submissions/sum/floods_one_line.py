# expect: OLE
while True:
    print("3" * 1000, end="")
