# expect: AC
puts 3
