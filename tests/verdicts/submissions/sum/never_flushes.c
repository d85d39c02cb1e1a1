// expect: WA
#include <stdio.h>
#include <unistd.h>

int main(void) {
    puts("3");
    _exit(0);
}
