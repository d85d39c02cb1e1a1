# expect: AC
print("答えは3")
