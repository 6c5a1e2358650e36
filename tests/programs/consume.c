/* Reads "MIB MILLISECONDS CHILDREN": each process touches that much memory and burns that much CPU
 * time. With children, they do it side by side. Prints 42. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static void consume(long mib, long milliseconds) {
    volatile char *memory = malloc((size_t)mib << 20 | 1);
    for (long at = 0; at < mib << 20; at += 4096) memory[at] = 1;
    while (clock() < milliseconds * (CLOCKS_PER_SEC / 1000))
        for (volatile int i = 0; i < 10000; i++) {}
}

int main(void) {
    long mib, milliseconds, children;
    if (scanf("%ld %ld %ld", &mib, &milliseconds, &children) != 3) return 1;
    for (int i = 0; i < children; i++) {
        if (fork()) continue;
        consume(mib, milliseconds);
        usleep(500000);
        _exit(0);
    }
    if (!children) consume(mib, milliseconds);
    while (wait(NULL) > 0) {}
    puts("42");
}
