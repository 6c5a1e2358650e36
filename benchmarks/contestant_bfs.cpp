// The baseline: a competent contestant's solution of `fire`. Whole rows at once, one pass.
#include <cstdio>

static char grid[1002][1003];
static int queue[1000000];

int main() {
    int height, width, head = 0, tail = 0, start = 0;
    if (scanf("%d %d\n", &height, &width) != 2) return 1;
    char *cells = &grid[0][0];
    for (int r = 1; r <= height; r++) {
        if (!fgets(grid[r] + 1, 1002, stdin)) return 1;
        grid[r][width + 1] = 0;
        for (int c = 1; c <= width; c++) {
            if (grid[r][c] == 'F') queue[tail++] = r * 1003 + c;
            if (grid[r][c] == 'J') start = r * 1003 + c;
        }
    }
    queue[tail++] = start;
    for (int minute = 1; head < tail; minute++) {
        for (int end = tail; head < end; head++) {
            int cell = queue[head];
            const int around[] = {cell - 1003, cell + 1003, cell - 1, cell + 1};
            for (int other : around) {
                if (cells[other] == '.') {
                    cells[other] = cells[cell];
                    queue[tail++] = other;
                } else if (!cells[other] && cells[cell] == 'J') {
                    printf("%d\n", minute);
                    return 0;
                }
            }
        }
    }
    puts("IMPOSSIBLE");
}
