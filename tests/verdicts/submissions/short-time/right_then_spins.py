# expect: TLE
print(3, flush=True)
while True:
    pass
