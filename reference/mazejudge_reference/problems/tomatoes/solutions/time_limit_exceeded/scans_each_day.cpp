// Looks through the whole box each day for the tomatoes that ripened the day before.
#include <iostream>
using namespace std;

static int box[1002][1002];

int main() {
    ios::sync_with_stdio(false);
    int width, height, unripe = 0, day = 1;
    cin >> width >> height;
    for (auto &row : box)
        for (int &cell : row) cell = -1;
    for (int r = 1; r <= height; r++)
        for (int c = 1; c <= width; c++) cin >> box[r][c], unripe += box[r][c] == 0;
    for (int before = -1; unripe && unripe != before; day++) {
        before = unripe;
        for (int r = 1; r <= height; r++)
            for (int c = 1; c <= width; c++)
                if (box[r][c] == day)
                    for (int *near : {&box[r - 1][c], &box[r + 1][c], &box[r][c - 1], &box[r][c + 1]})
                        if (*near == 0) *near = day + 1, unripe--;
    }
    cout << (unripe ? -1 : day - 1) << endl;
}
