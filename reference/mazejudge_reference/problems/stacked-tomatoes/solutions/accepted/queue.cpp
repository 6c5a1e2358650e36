// One breadth-first search from all ripe tomatoes, in three dimensions.
#include <iostream>
#include <queue>
#include <vector>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    int width, height, layers, unripe = 0, days = 0;
    cin >> width >> height >> layers;
    vector boxes(layers, vector(height, vector<int>(width)));
    struct Ripe { int z, r, c, day; };
    queue<Ripe> pending;
    for (int z = 0; z < layers; z++)
        for (int r = 0; r < height; r++)
            for (int c = 0; c < width; c++) {
                cin >> boxes[z][r][c];
                if (boxes[z][r][c] == 0) unripe++;
                if (boxes[z][r][c] == 1) pending.push({z, r, c, 0});
            }
    auto ripen = [&](int z, int r, int c) {
        if (z < 0 || z >= layers || r < 0 || r >= height || c < 0 || c >= width) return;
        if (boxes[z][r][c] != 0) return;
        boxes[z][r][c] = 1, unripe--;
        pending.push({z, r, c, days + 1});
    };
    for (; !pending.empty(); pending.pop()) {
        auto [z, r, c, day] = pending.front();
        days = day;
        for (int step : {-1, 1}) ripen(z + step, r, c), ripen(z, r + step, c), ripen(z, r, c + step);
    }
    cout << (unripe ? -1 : days) << endl;
}
