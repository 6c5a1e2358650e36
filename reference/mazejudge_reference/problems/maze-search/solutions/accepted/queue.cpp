// Breadth-first search, which walls up each cell as it is queued.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int main() {
    int height, width;
    cin >> height >> width;
    vector<string> rows(height);
    for (auto &row : rows) cin >> row;
    struct Place { int r, c, cells; };
    queue<Place> pending;
    auto visit = [&](int r, int c, int cells) {
        if (r < 0 || r >= height || c < 0 || c >= width || rows[r][c] == '0') return;
        rows[r][c] = '0';
        pending.push({r, c, cells});
    };
    for (visit(0, 0, 1);; pending.pop()) {
        auto [r, c, cells] = pending.front();
        if (r == height - 1 && c == width - 1) return cout << cells << endl, 0;
        for (int step : {-1, 1}) visit(r + step, c, cells + 1), visit(r, c + step, cells + 1);
    }
}
