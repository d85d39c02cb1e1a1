# judge: function
# expect: AC
# calls: solve
# io: stdin
def solve(src) = "<#{src}>"
puts solve($stdin.gets.chomp)
