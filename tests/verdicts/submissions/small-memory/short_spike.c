// expect: MLE
// Just over the limit, and given back before a sample is likely to see it.
#include <stdio.h>
#include <sys/mman.h>

int main(void) {
    size_t size = 66 << 20;
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE;
    munmap(mmap(0, size, PROT_READ | PROT_WRITE, flags, -1, 0), size);
    puts("3");
}
