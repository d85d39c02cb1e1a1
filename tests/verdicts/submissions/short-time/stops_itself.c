// expect: TLE
// says: sleeping or waiting
#include <signal.h>
#include <stdio.h>

int main(void) {
    raise(SIGSTOP);
    puts("3");
}
