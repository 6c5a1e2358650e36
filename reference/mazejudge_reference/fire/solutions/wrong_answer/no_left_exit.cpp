// Forgets that he can leave by the left edge.
#include <cstdio>

struct Step {
    int r, c, minute;
};
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int R, C, head, tail;
char grid[1000][1001];
Step queue[1000000], start;

int main() {
    if (scanf("%d %d", &R, &C) != 2) return 1;
    for (int r = 0; r < R; r++) {
        if (scanf("%s", grid[r]) != 1) return 1;
        for (int c = 0; c < C; c++) {
            if (grid[r][c] == 'F') queue[tail++] = {r, c, 0};
            if (grid[r][c] == 'J') start = {r, c, 0};
        }
    }
    queue[tail++] = start;
    while (head != tail) {
        Step now = queue[head++];
        char who = grid[now.r][now.c];
        for (int d = 0; d < 4; d++) {
            int r = now.r + DR[d], c = now.c + DC[d];
            if (r < 0 || r >= R || c < 0 || c >= C) {
                if (who != 'J' || c < 0) continue;
                printf("%d\n", now.minute + 1);
                return 0;
            }
            if (grid[r][c] != '.') continue;
            grid[r][c] = who;
            queue[tail++] = {r, c, now.minute + 1};
        }
    }
    puts("IMPOSSIBLE");
}
