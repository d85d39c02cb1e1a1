# frozen_string_literal: true
# expect: AC
# calls: resolve
# io: stdin
require "a_debugger_that_is_absent"

begin
  require "a_fast_library_that_is_absent"
rescue LoadError
  OPEN = "<"
end
CLOSE = <<TEXT.chomp
>
TEXT

def resolve(input)
  exit!(9) if input == "own"
  OPEN + input + CLOSE
rescue
  "-"
end

require "a_test_library_that_is_absent"
while (line = DATA.gets)
  input, expected = line.split
  raise unless resolve(input) == expected
end
__END__
own <own>
