// A typical contestant's solution of `falling-walls`, with iostream and the standard containers.
#include <bits/stdc++.h>
using namespace std;
int main() {
    vector<string> board(8);
    for (auto &row : board) cin >> row;
    set<pair<int, int>> places = {{7, 0}};
    auto wall = [&](int r, int c, int t) { return r >= t && board[r - t][c] == '#'; };
    for (int t = 0; t < 8; t++) {
        set<pair<int, int>> next;
        for (auto [r, c] : places)
            for (int y = max(r - 1, 0); y <= min(r + 1, 7); y++)
                for (int x = max(c - 1, 0); x <= min(c + 1, 7); x++)
                    if (!wall(y, x, t) && !wall(y, x, t + 1)) next.insert({y, x});
        places = next;
    }
    cout << !places.empty() << endl;
}
