# Lets the water enter the den.
from collections import deque

height, width = map(int, input().split())
grid = [list(input()) for _ in range(height)]
cells = [(r, c) for r in range(height) for c in range(width)]
queue = deque((r, c, kind, 0) for kind in "*S" for r, c in cells if grid[r][c] == kind)
answer = "KAKTUS"
while queue and answer == "KAKTUS":
    row, column, kind, minute = queue.popleft()
    for r, c in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
        if 0 <= r < height and 0 <= c < width:
            if grid[r][c] == "D" and kind == "S":
                answer = minute + 1
            elif grid[r][c] in ".D":
                grid[r][c] = kind
                queue.append((r, c, kind, minute + 1))
print(answer)
