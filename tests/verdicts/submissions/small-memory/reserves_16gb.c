// expect: AC
#include <stdio.h>
#include <sys/mman.h>

int main(void) {
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    volatile char *space = mmap(0, 16UL << 30, PROT_READ | PROT_WRITE, flags, -1, 0);
    space[0] = 3;
    printf("%d\n", space[0]);
}
