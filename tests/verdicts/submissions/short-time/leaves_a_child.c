// expect: AC
// The child holds stdout open, and would spoil the answer if the judge waited.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    if (fork() == 0) sleep(30);
    puts("3");
}
