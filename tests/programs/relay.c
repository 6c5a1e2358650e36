/* Twenty threads work one after another, each for 5 ms of CPU time. Someone is always awake. */
#include <pthread.h>
#include <time.h>

static void *work(void *unused) {
    struct timespec used;
    do clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    while (used.tv_nsec < 5000000);
    return unused;
}

int main(void) {
    pthread_t thread;
    for (int i = 0; i < 20; i++)
        if (pthread_create(&thread, NULL, work, NULL) || pthread_join(thread, NULL)) return 1;
}
