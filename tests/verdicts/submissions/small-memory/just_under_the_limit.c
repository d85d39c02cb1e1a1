// expect: AC
#include <stdio.h>

volatile char table[58 << 20];

int main(void) {
    for (unsigned i = 0; i < sizeof table; i += 4096) table[i] = 1;
    puts("3");
}
