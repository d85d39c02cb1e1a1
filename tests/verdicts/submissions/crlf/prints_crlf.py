# expect: AC
print("2\r\n3\r")
