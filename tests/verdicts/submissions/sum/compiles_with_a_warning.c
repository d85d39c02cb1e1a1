// expect: AC
#include <stdio.h>
#warning only a warning

int main(void) { puts("3"); }
