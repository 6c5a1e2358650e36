// Adds up every stretch from its start.
#include <stdio.h>

static long long values[10000];

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++)
        if (scanf("%lld", &values[i]) != 1) return 1;
    long long best = values[0];
    for (int first = 0; first < count; first++) {
        for (int last = first; last < count; last++) {
            long long sum = 0;
            for (int i = first; i <= last; i++) sum += values[i];
            if (sum > best) best = sum;
        }
    }
    printf("%lld\n", best);
    return 0;
}
