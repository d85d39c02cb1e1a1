// expect: WA
#include <stdio.h>

void solve(const char *src, char *out) { sprintf(out, "<%s>", src); }

int main(void) {
    while (getchar() != EOF) {}
    puts("wrong");
}
