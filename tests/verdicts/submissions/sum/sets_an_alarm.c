// expect: RTE
// says: signal 14
#include <unistd.h>

int main(void) {
    ualarm(1000, 0);
    pause();
}
