// expect: AC
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>

int main(void) {
    struct stat input;
    fstat(0, &input);
    char *text = mmap(0, input.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, 0, 0);
    text[0] += text[2] - '0';
    printf("%c\n", text[0]);
}
