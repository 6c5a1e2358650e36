// Tries every stretch.
#include <stdio.h>

static long long values[200000];

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    for (int i = 0; i < count; i++)
        if (scanf("%lld", &values[i]) != 1) return 1;
    long long best = values[0];
    for (int first = 0; first < count; first++) {
        long long sum = 0;
        for (int last = first; last < count; last++) {
            sum += values[last];
            if (sum > best) best = sum;
        }
    }
    printf("%lld\n", best);
    return 0;
}
