// expect: RTE
// says: processes and threads
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static void *rest(void *unused) {
    sleep(10);
    return unused;
}

int main(void) {
    pthread_t thread;
    for (int i = 0; i < 300; i++) pthread_create(&thread, 0, rest, 0);
    sleep(10);
    puts("3");
}
