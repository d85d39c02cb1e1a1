# expect: AC
# Too few answers for the whole batch, so each case runs again alone.
print(sum(map(int, input().split())))
