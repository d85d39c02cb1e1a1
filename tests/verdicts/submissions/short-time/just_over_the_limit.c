// expect: TLE
#include <stdio.h>
#include <time.h>

int main(void) {
    while (clock() < CLOCKS_PER_SEC * 0.205) {}
    puts("3");
}
