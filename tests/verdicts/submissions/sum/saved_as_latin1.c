// expect: AC
// café
#include <stdio.h>

int main(void) { puts("3"); }
