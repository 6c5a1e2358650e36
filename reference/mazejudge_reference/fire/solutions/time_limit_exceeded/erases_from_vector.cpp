// Uses a vector as its queue, and erases from the front.
#include <cstdio>
#include <vector>

struct Step {
    int r, c, minute;
};
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int R, C;
char grid[1000][1001];
std::vector<Step> queue;
Step start;

int main() {
    if (scanf("%d %d", &R, &C) != 2) return 1;
    for (int r = 0; r < R; r++) {
        if (scanf("%s", grid[r]) != 1) return 1;
        for (int c = 0; c < C; c++) {
            if (grid[r][c] == 'F') queue.push_back({r, c, 0});
            if (grid[r][c] == 'J') start = {r, c, 0};
        }
    }
    queue.push_back(start);
    while (!queue.empty()) {
        Step now = queue.front();
        queue.erase(queue.begin());
        char who = grid[now.r][now.c];
        for (int d = 0; d < 4; d++) {
            int r = now.r + DR[d], c = now.c + DC[d];
            if (r < 0 || r >= R || c < 0 || c >= C) {
                if (who != 'J') continue;
                printf("%d\n", now.minute + 1);
                return 0;
            }
            if (grid[r][c] != '.') continue;
            grid[r][c] = who;
            queue.push_back({r, c, now.minute + 1});
        }
    }
    puts("IMPOSSIBLE");
}
