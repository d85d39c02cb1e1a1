// expect: TLE
#include <unistd.h>

int main(void) {
    if (fork() == 0) return sleep(30);
    for (;;) {}
}
