// expect: OLE
// says: file size limit
#include <stdio.h>

static char block[1 << 20];

int main(void) {
    FILE *file = fopen("table", "w");
    for (int i = 0; i < 100; i++) fwrite(block, 1, sizeof block, file);
    puts("3");
}
