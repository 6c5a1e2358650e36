# Finds only the first fire of each row.
from collections import deque

for _ in range(int(input())):
    width, height = map(int, input().split())
    grid = [list(input()) for _ in range(height)]
    queue = deque()
    for kind in "*@":
        queue += [(r, row.index(kind), kind, 0) for r, row in enumerate(grid) if kind in row]
    answer = None
    while queue and answer is None:
        row, column, kind, second = queue.popleft()
        for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if not (0 <= r < height and 0 <= c < width):
                answer = second + 1 if kind == "@" else answer
            elif grid[r][c] == ".":
                grid[r][c] = kind
                queue.append((r, c, kind, second + 1))
    print(answer or "IMPOSSIBLE")
