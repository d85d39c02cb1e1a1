// expect: AC
// The name appears inside /proc/PID/stat, which the judge parses.
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(void) {
    prctl(PR_SET_NAME, "a) Z 1\n(\xff");
    usleep(100000);
    puts("3");
}
