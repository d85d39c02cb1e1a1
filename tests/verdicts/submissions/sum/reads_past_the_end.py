# expect: RTE
# says: EOFError
input()
input()
