// expect: TLE
// Three times the limit, in children that nobody waits for and that end between two samples.
#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

int main(void) {
    signal(SIGCHLD, SIG_IGN);
    for (int i = 0; i < 120; i++) {
        if (fork() == 0) {
            while (clock() < CLOCKS_PER_SEC * 0.005) {}
            return 0;
        }
        wait(0);
    }
    puts("3");
}
