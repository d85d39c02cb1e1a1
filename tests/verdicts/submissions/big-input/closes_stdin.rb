# expect: AC
$stdin.close
puts 5_000_000
