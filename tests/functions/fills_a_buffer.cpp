// expect: AC
// calls: calc
// io: stdin
#include <cstdio>

void calc(const char *src, char *out) { std::sprintf(out, "<%s>", src); }

int main() {}
