// expect: AC
#include <stdio.h>

volatile char table[1 << 30];

int main(void) { printf("%d\n", table[0] + 3); }
