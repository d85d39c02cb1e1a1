# expect: AC
# calls: solve
def now = Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID)

def solve(src)
  started = now
  nil while now < started + 0.1
  "<#{src}>"
end

25.times { |n| puts solve(n.to_s) == "<#{n}>" ? "ok" : "NG" }
