// One queue for each case, in which the fire of each second comes before the person.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

static string escape(vector<string> &rows, int height, int width) {
    struct Place { int r, c, seconds; };
    queue<Place> pending;
    for (char kind : {'*', '@'})
        for (int r = 0; r < height; r++)
            for (int c = 0; c < width; c++)
                if (rows[r][c] == kind) pending.push({r, c, 0});
    for (; !pending.empty(); pending.pop()) {
        auto [r, c, seconds] = pending.front();
        for (auto [y, x] : {pair{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
            if (y < 0 || y >= height || x < 0 || x >= width) {
                if (rows[r][c] == '@') return to_string(seconds + 1);
            } else if (rows[y][x] == '.') {
                rows[y][x] = rows[r][c];
                pending.push({y, x, seconds + 1});
            }
        }
    }
    return "IMPOSSIBLE";
}

int main() {
    ios::sync_with_stdio(false);
    int cases, width, height;
    for (cin >> cases; cases-- && cin >> width >> height;) {
        vector<string> rows(height);
        for (auto &row : rows) cin >> row;
        cout << escape(rows, height, width) << endl;
    }
}
