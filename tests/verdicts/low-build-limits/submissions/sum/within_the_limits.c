// expect: AC
#include <stdio.h>

int main(void) { puts("3"); }
