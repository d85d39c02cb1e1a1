// expect: MLE
// says: memory limit
#include <cstdio>

volatile char table[600'000'000];

int main() {
    for (unsigned i = 0; i < sizeof table; i += 4096) table[i] = 1;
    std::puts("3");
}
