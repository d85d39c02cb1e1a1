# expect: AC
puts File.read(ARGV[0]).split.sum(&:to_i)
