// expect: RTE
// says: signal 13
// Python ignores SIGPIPE, and a program must not inherit that from the judge.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    int ends[2];
    if (pipe(ends)) return 1;
    close(ends[0]);
    if (write(ends[1], "x", 1) < 0) puts("3");
}
