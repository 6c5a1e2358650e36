// A 0-1 breadth-first search: open cells go to the front of the queue, and walls to its back.
#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int main() {
    int width, height;
    cin >> width >> height;
    vector<string> rows(height);
    for (auto &row : rows) cin >> row;
    struct Place { int r, c, walls; };
    deque<Place> pending;
    auto visit = [&](int r, int c, int walls) {
        if (r < 0 || r >= height || c < 0 || c >= width) return;
        if (rows[r][c] == '0') pending.push_front({r, c, walls});
        if (rows[r][c] == '1') pending.push_back({r, c, walls + 1});
        rows[r][c] = 'x';
    };
    for (visit(0, 0, 0);;) {
        auto [r, c, walls] = pending.front();
        pending.pop_front();
        if (r == height - 1 && c == width - 1) return cout << walls << endl, 0;
        for (int step : {-1, 1}) visit(r + step, c, walls), visit(r, c + step, walls);
    }
}
