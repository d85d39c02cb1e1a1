// expect: OLE
// says: output limit
#include <stdio.h>

int main(void) {
    for (;;) putchar('\n');
}
