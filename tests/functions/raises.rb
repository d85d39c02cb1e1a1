# expect: RTE
# calls: solve
# says: raises.rb:6:in
# says: ZeroDivisionError
def solve(src)
  1 / 0
end
