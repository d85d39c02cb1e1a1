# expect: AC
puts File.binread("/dev/urandom", 3).size
