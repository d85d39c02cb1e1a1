// expect: AC
// Only the low eight bits are the status.
#include <stdio.h>

int main(void) {
    puts("3");
    return 256;
}
