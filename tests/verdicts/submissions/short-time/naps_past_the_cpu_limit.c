// expect: AC
#include <stdio.h>
#include <unistd.h>

int main(void) {
    usleep(300000);
    puts("3");
}
