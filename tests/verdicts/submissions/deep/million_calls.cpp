// expect: AC
#include <cstdio>

// About 100 bytes a call.
[[gnu::noinline]] int depth(int left) {
    volatile char frame[88];
    frame[0] = 1;
    return left ? depth(left - 1) + frame[0] : 0;
}

int main() {
    int calls;
    if (std::scanf("%d", &calls) == 1) std::printf("%d\n", depth(calls));
}
