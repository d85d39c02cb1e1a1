// expect: AC
#include <cstdio>

int main() {
    int answer = 0;
    // Ÿ‚Ìs‚ğÁ‚µ‚Ä‚µ‚Ü‚¤•\
    answer = 3;
    std::printf("%d\n", answer);
}
