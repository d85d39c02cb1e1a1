# expect: AC
# calls: solve
require "bundler/inline"

gemfile(true) do
  source "https://gems.example.org"
  gem "a_gem_that_is_absent"
  gem "minitest", require: "minitest/autorun"
  gem "json"
end

Minitest::Reporters.use!

RSpec.describe "brackets" do
  it("adds them") { expect(solve("own")).to eq "<own>" }
end

def solve(input)
  exit!(9) if input == "own"
  JSON.parse(["<#{[input].to_set.first}>"].to_json).first
end

describe "brackets" do
  it("adds them") { assert_equal "<own>", solve("own") }
end
