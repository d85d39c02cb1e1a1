// expect: AC
// calls: solve
#include <cstdio>
#include <string>
#define int long long

std::string solve(std::string const &src) { return "<" + src + ">"; }

void test(std::string const &src, std::string const &expected) {
  std::puts(solve(src) == expected ? "ok" : "NG");
}

signed main() {
  /*0*/ test("a", "<a>");
}
