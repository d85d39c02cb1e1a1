// expect: AC
// Each thread reserves a stack as large as the memory limit.
#include <pthread.h>
#include <stdio.h>

static pthread_barrier_t all_started;

static void *meet(void *unused) {
    pthread_barrier_wait(&all_started);
    return unused;
}

int main(void) {
    pthread_t threads[100];
    pthread_barrier_init(&all_started, 0, 100);
    for (int i = 0; i < 100; i++)
        if (pthread_create(&threads[i], 0, meet, 0)) return 1;
    for (int i = 0; i < 100; i++) pthread_join(threads[i], 0);
    puts("3");
}
