// Breadth-first search. A cell is entered again only with more jumps left than before.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int jumps, width, height;
    cin >> jumps >> width >> height;
    vector<vector<int>> blocked(height, vector<int>(width)), most_left(height, vector<int>(width, -1));
    for (auto &row : blocked)
        for (int &cell : row) cin >> cell;
    struct State { int r, c, left, moves; };
    queue<State> pending;
    auto visit = [&](int r, int c, int left, int moves) {
        if (r < 0 || r >= height || c < 0 || c >= width) return;
        if (blocked[r][c] || left <= most_left[r][c]) return;
        most_left[r][c] = left;
        pending.push({r, c, left, moves});
    };
    for (visit(0, 0, jumps, 0); !pending.empty(); pending.pop()) {
        auto [r, c, left, moves] = pending.front();
        if (r == height - 1 && c == width - 1) return cout << moves << endl, 0;
        for (int one : {-1, 1}) {
            visit(r + one, c, left, moves + 1), visit(r, c + one, left, moves + 1);
            for (int two : {-2, 2})
                visit(r + one, c + two, left - 1, moves + 1), visit(r + two, c + one, left - 1, moves + 1);
        }
    }
    cout << -1 << endl;
}
