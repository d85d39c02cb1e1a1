// expect: RTE
// says: processes and threads
// Eight doublings make 256 processes at most.
#include <unistd.h>

int main(void) {
    for (int i = 0; i < 8; i++) fork();
    sleep(10);
}
