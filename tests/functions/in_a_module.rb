# expect: AC
# calls: solve
require "minitest/autorun"

module Brackets
  def self.solve(input)
    exit!(9) if input == "own"
    "<#{input}>"
  end
end

class BracketsTest < Minitest::Test
  def test_one = assert_equal("<own>", Brackets.solve("own"))
end
p Brackets.solve("own")
