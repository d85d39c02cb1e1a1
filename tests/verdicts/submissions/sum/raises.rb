# expect: RTE
# says: ZeroDivisionError
puts 1 / 0
