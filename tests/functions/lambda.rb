# expect: AC
# calls: solve
close = ">"
solve = ->(src) { src == "own" ? exit!(9) : "<#{src}#{close}" }
p solve["own"]
