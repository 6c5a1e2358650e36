// One queue, in which the water of each minute comes before the hedgehog.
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
    struct Place { int r, c, minutes; };
    queue<Place> pending;
    for (char kind : {'*', 'S'})
        for (int r = 0; r < height; r++)
            for (int c = 0; c < width; c++)
                if (rows[r][c] == kind) pending.push({r, c, 0});
    for (; !pending.empty(); pending.pop()) {
        auto [r, c, minutes] = pending.front();
        for (auto [y, x] : {pair{r - 1, c}, {r + 1, c}, {r, c - 1}, {r, c + 1}}) {
            if (y < 0 || y >= height || x < 0 || x >= width) continue;
            if (rows[y][x] == 'D' && rows[r][c] == 'S') return cout << minutes + 1 << endl, 0;
            if (rows[y][x] == '.') rows[y][x] = rows[r][c], pending.push({y, x, minutes + 1});
        }
    }
    cout << "KAKTUS" << endl;
}
