# expect: WA
# calls: solve
# says: solve() returned nil
def solve(src)
  puts "<#{src}>"
end
