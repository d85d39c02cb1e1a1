// expect: WA
// calls: solve
#include <string.h>

size_t solve(const char *src) { return strlen(src); }

int main(void) {}
