// One search for both, with the fire ahead of him in the queue.
#include <iostream>
#include <queue>
#include <string>
#include <vector>

struct Step {
    int row, column, second;
    char kind;
};

int escape(std::vector<std::string> grid) {
    int height = grid.size(), width = grid[0].size();
    std::queue<Step> queue;
    for (char kind : {'*', '@'})
        for (int r = 0; r < height; r++)
            for (int c = 0; c < width; c++)
                if (grid[r][c] == kind) queue.push({r, c, 0, kind});
    for (; !queue.empty(); queue.pop()) {
        Step step = queue.front();
        for (int way = 0; way < 4; way++) {
            int r = step.row + (way == 0) - (way == 1), c = step.column + (way == 2) - (way == 3);
            if (r < 0 || r >= height || c < 0 || c >= width) {
                if (step.kind == '@') return step.second + 1;
            } else if (grid[r][c] == '.') {
                grid[r][c] = step.kind;
                queue.push({r, c, step.second + 1, step.kind});
            }
        }
    }
    return 0;
}

int main() {
    std::ios::sync_with_stdio(false);
    int count, width, height;
    std::cin >> count;
    while (count-- && std::cin >> width >> height) {
        std::vector<std::string> grid(height);
        for (auto &row : grid) std::cin >> row;
        int seconds = escape(grid);
        std::cout << (seconds ? std::to_string(seconds) : "IMPOSSIBLE") << "\n";
    }
}
