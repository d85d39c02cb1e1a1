# expect: WA
print("x" + "あ" * 50_000)
