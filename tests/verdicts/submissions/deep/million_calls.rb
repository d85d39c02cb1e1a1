# expect: AC
def depth(left) = left.zero? ? 0 : depth(left - 1) + 1
puts depth(gets.to_i)
