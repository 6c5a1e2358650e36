// Does not merge equal states within a second.
#include <cstdio>
#include <queue>

struct State {
    int r, c, second;
};
const int DR[] = {0, -1, -1, -1, 0, 0, 1, 1, 1}, DC[] = {0, -1, 0, 1, -1, 1, -1, 0, 1};
char board[8][9];

bool is_wall(int r, int c, int second) { return r >= second && board[r - second][c] == '#'; }

int main() {
    for (int r = 0; r < 8; r++)
        if (scanf("%s", board[r]) != 1) return 1;
    std::queue<State> queue;
    queue.push({7, 0, 0});
    while (!queue.empty()) {
        State now = queue.front();
        queue.pop();
        if (now.r == 0 && now.c == 7) {
            puts("1");
            return 0;
        }
        int next = now.second < 8 ? now.second + 1 : 8;
        for (int d = 0; d < 9; d++) {
            int r = now.r + DR[d], c = now.c + DC[d];
            if (r < 0 || r >= 8 || c < 0 || c >= 8) continue;
            if (is_wall(r, c, now.second) || is_wall(r, c, next)) continue;
            queue.push({r, c, next});
        }
    }
    puts("0");
}
