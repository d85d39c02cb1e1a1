// expect: MLE
// says: memory limit
#include <cstdio>
#include <vector>

std::vector<int> table(150'000'000, 3);

int main() { std::printf("%d\n", table.back()); }
