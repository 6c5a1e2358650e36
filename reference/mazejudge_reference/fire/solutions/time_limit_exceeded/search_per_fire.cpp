// Runs a whole search from each fire.
#include <cstdio>
#include <cstring>
#include <queue>
#include <utility>
#include <vector>

const int NEVER = 1000000000;
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int R, C;
char grid[1000][1001];
int steps[1000][1000], burns[1000][1000], arrives[1000][1000];

int main() {
    if (scanf("%d %d", &R, &C) != 2) return 1;
    std::queue<std::pair<int, int>> fires, runners;
    std::vector<std::pair<int, int>> sources;
    for (int r = 0; r < R; r++) {
        if (scanf("%s", grid[r]) != 1) return 1;
        for (int c = 0; c < C; c++) {
            burns[r][c] = NEVER;
            if (grid[r][c] == 'F') burns[r][c] = 0, sources.push_back({r, c});
            if (grid[r][c] == 'J') runners.push({r, c});
            arrives[r][c] = grid[r][c] == 'J' ? 0 : -1;
        }
    }
    for (auto source : sources) {
        memset(steps, -1, sizeof steps);
        steps[source.first][source.second] = 0;
        fires.push(source);
        while (!fires.empty()) {
            auto [r, c] = fires.front();
            fires.pop();
            for (int d = 0; d < 4; d++) {
                int nr = r + DR[d], nc = c + DC[d];
                if (nr < 0 || nr >= R || nc < 0 || nc >= C) continue;
                if (grid[nr][nc] == '#' || steps[nr][nc] >= 0) continue;
                steps[nr][nc] = steps[r][c] + 1;
                if (steps[nr][nc] < burns[nr][nc]) burns[nr][nc] = steps[nr][nc];
                fires.push({nr, nc});
            }
        }
    }
    while (!runners.empty()) {
        auto [r, c] = runners.front();
        runners.pop();
        int minute = arrives[r][c] + 1;
        if (r == 0 || r == R - 1 || c == 0 || c == C - 1) {
            printf("%d\n", minute);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (grid[nr][nc] == '#' || arrives[nr][nc] >= 0) continue;
            if (burns[nr][nc] <= minute) continue;
            arrives[nr][nc] = minute;
            runners.push({nr, nc});
        }
    }
    puts("IMPOSSIBLE");
}
