// One breadth-first search from all ripe tomatoes.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int width, height, unripe = 0, days = 0;
    cin >> width >> height;
    vector<vector<int>> box(height, vector<int>(width));
    struct Ripe { int r, c, day; };
    queue<Ripe> pending;
    for (int r = 0; r < height; r++)
        for (int c = 0; c < width; c++) {
            cin >> box[r][c];
            if (box[r][c] == 0) unripe++;
            if (box[r][c] == 1) pending.push({r, c, 0});
        }
    auto ripen = [&](int r, int c) {
        if (r < 0 || r >= height || c < 0 || c >= width || box[r][c] != 0) return;
        box[r][c] = 1, unripe--;
        pending.push({r, c, days + 1});
    };
    for (; !pending.empty(); pending.pop()) {
        auto [r, c, day] = pending.front();
        days = day;
        for (int step : {-1, 1}) ripen(r + step, c), ripen(r, c + step);
    }
    cout << (unripe ? -1 : days) << endl;
}
