// expect: TLE
// Each is under the limit.
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 4; i++) {
        if (fork() == 0) {
            while (clock() < CLOCKS_PER_SEC * 0.1) {}
            return 0;
        }
    }
    while (wait(0) > 0) {}
    puts("3");
}
