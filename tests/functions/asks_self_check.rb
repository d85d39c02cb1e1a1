# judge: function
# expect: AC
# calls: solve
require "json"
def solve(src) = "<#{src}>".tap { puts "noise" }
JSON.parse(File.read(ARGV[0]))["test_data"].each { raise }
raise unless DATA.read.strip == "table"
at_exit { exit 1 }
exit
__END__
table
