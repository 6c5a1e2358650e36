// Declares success before the last walls have landed.
#include <cstdio>

char board[8][9];
bool seen[9][8][8];

bool is_wall(int r, int c, int second) { return r >= second && board[r - second][c] == '#'; }

bool survives(int r, int c, int second) {
    if (second == 6) return true;
    if (seen[second][r][c]) return false;
    seen[second][r][c] = true;
    for (int nr = r - 1; nr <= r + 1; nr++)
        for (int nc = c - 1; nc <= c + 1; nc++) {
            if (nr < 0 || nr > 7 || nc < 0 || nc > 7) continue;
            if (is_wall(nr, nc, second) || is_wall(nr, nc, second + 1)) continue;
            if (survives(nr, nc, second + 1)) return true;
        }
    return false;
}

int main() {
    for (int r = 0; r < 8; r++)
        if (scanf("%s", board[r]) != 1) return 1;
    printf("%d\n", survives(7, 0, 0));
}
