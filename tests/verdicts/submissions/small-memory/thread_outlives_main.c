// expect: MLE
#include <pthread.h>
#include <stdio.h>

volatile char table[100 << 20];

static void *fill(void *unused) {
    for (unsigned i = 0; i < sizeof table; i += 4096) table[i] = 1;
    puts("3");
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, 0, fill, 0);
    pthread_exit(0);
}
