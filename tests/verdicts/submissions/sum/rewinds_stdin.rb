# expect: AC
$stdin.read
$stdin.rewind
puts gets.split.sum(&:to_i)
