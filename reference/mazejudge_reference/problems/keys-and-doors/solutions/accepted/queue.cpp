// Breadth-first search over a cell and the set of keys held.
#include <bitset>
#include <cctype>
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
    vector<bitset<64>> seen(height * width);
    struct State { int r, c, keys, steps; };
    queue<State> pending;
    auto visit = [&](int r, int c, int keys, int steps) {
        if (r < 0 || r >= height || c < 0 || c >= width) return;
        char cell = rows[r][c];
        if (islower(cell)) keys |= 1 << (cell - 'a');
        if (cell == '#' || (isupper(cell) && !(keys >> (cell - 'A') & 1))) return;
        if (seen[r * width + c][keys]) return;
        seen[r * width + c][keys] = true;
        pending.push({r, c, keys, steps});
    };
    for (int r = 0; r < height; r++)
        if (size_t c = rows[r].find('0'); c != string::npos) visit(r, c, 0, 0);
    for (; !pending.empty(); pending.pop()) {
        auto [r, c, keys, steps] = pending.front();
        if (rows[r][c] == '1') return cout << steps << endl, 0;
        for (int step : {-1, 1})
            visit(r + step, c, keys, steps + 1), visit(r, c + step, keys, steps + 1);
    }
    cout << -1 << endl;
}
