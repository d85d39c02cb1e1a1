// expect: RTE
// says: signal 11
#include <signal.h>
#include <stdio.h>

int main(void) {
    puts("3");
    fflush(stdout);
    raise(SIGSEGV);
}
