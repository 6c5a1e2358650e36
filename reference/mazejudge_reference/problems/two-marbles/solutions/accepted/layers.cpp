// All pairs of places after each number of tilts. The marbles roll a cell at a time.
#include <iostream>
#include <set>
#include <string>
using namespace std;

int main() {
    int height, width;
    cin >> height >> width;
    string board, row;
    while (cin >> row) board += row;
    set<pair<int, int>> pairs = {{board.find('R'), board.find('B')}};
    for (int tilts = 1; tilts <= 10; tilts++) {
        set<pair<int, int>> following;
        for (auto before : pairs)
            for (int step : {-1, 1, -width, width}) {
                auto [red, blue] = before;
                auto roll = [&](int &marble, int other) {
                    bool is_blocked = marble + step == other && board[other] != 'O';
                    if (board[marble] == 'O' || board[marble + step] == '#' || is_blocked) return false;
                    return marble += step, true;
                };
                while (roll(red, blue) || roll(blue, red)) continue;
                if (board[blue] == 'O') continue;
                if (board[red] == 'O') return cout << tilts << endl, 0;
                following.insert({red, blue});
            }
        pairs = following;
    }
    cout << -1 << endl;
}
