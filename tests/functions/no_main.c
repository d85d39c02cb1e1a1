// expect: AC
// calls: solve
// io: stdin
#include <stdio.h>

static char *solve(char *src) {
    static char out[100];
    sprintf(out, "<%s>", src);
    return out;
}
