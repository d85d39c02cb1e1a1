// expect: TLE
#include <signal.h>

int main(void) {
    for (int number = 1; number < NSIG; number++) signal(number, SIG_IGN);
    for (;;) {}
}
