// expect: RTE
// says: processes and threads
#include <stdio.h>
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 300; i++)
        if (fork() == 0) return sleep(10);
    sleep(10);
    puts("3");
}
