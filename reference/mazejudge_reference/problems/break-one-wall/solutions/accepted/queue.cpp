// Breadth-first search. A cell is entered again only with more breaks left than before.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int height, width;
    cin >> height >> width;
    vector<string> rows(height);
    for (auto &row : rows) cin >> row;
    vector<vector<signed char>> most_left(height, vector<signed char>(width, -1));
    struct State { int r, c, left, cells; };
    queue<State> pending;
    auto visit = [&](int r, int c, int left, int cells) {
        if (r < 0 || r >= height || c < 0 || c >= width) return;
        left -= rows[r][c] - '0';
        if (left <= most_left[r][c]) return;
        most_left[r][c] = left;
        pending.push({r, c, left, cells});
    };
    for (visit(0, 0, 1, 1); !pending.empty(); pending.pop()) {
        auto [r, c, left, cells] = pending.front();
        if (r == height - 1 && c == width - 1) return cout << cells << endl, 0;
        for (int step : {-1, 1})
            visit(r + step, c, left, cells + 1), visit(r, c + step, left, cells + 1);
    }
    cout << -1 << endl;
}
