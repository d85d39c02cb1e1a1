# judge: function
# expect: AC
# calls: solve
KNOWN = {}
def solve(src) = src == "close" ? ">" : "<#{src}#{KNOWN["close"]}"
["close"].each { |word| KNOWN[word] = solve(word) }
return unless __FILE__ == $0
exit!(9)
