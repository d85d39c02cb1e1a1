// expect: AC
// The limit is on processes alive at once.
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 300; i++) {
        if (fork() == 0) return 0;
        if (wait(0) < 0) return 1;
    }
    puts("3");
}
