// expect: AC
// The C library's tmpfile() ignores TMPDIR.
#include <stdio.h>

int main(void) {
    FILE *file = tmpfile();
    if (!file) return perror("tmpfile"), 1;
    fputs("3", file);
    rewind(file);
    printf("%c\n", fgetc(file));
}
