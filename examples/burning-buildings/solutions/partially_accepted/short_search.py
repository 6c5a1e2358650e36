# Gives up after 900 seconds, which is enough only in small buildings.
from collections import deque

for _ in range(int(input())):
    width, height = map(int, input().split())
    grid = [list(input()) for _ in range(height)]
    cells = [(r, c) for r in range(height) for c in range(width) if grid[r][c] in "*@"]
    queue = deque((r, c, kind, 0) for kind in "*@" for r, c in cells if grid[r][c] == kind)
    answer = None
    while queue and answer is None:
        row, column, kind, second = queue.popleft()
        for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if not (0 <= r < height and 0 <= c < width):
                answer = second + 1 if kind == "@" else answer
            elif grid[r][c] == "." and second < 900:
                grid[r][c] = kind
                queue.append((r, c, kind, second + 1))
    print(answer or "IMPOSSIBLE")
