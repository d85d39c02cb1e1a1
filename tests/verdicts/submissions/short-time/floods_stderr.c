// expect: TLE
#include <stdio.h>

int main(void) {
    for (;;) fputs("\n\n\n\n\n\n\n\n", stderr);
}
