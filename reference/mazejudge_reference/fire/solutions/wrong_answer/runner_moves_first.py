# Moves the runner before the fire.
from collections import deque


def main():
    height, width = map(int, input().split())
    grid = [list(input()) for _ in range(height)]
    queue = deque()
    for r in range(height):
        for c in range(width):
            if grid[r][c] == "F":
                queue.append((r, c, "F", 0))
            elif grid[r][c] == "J":
                start = (r, c, "J", 0)
    queue.appendleft(start)
    while queue:
        r, c, who, minute = queue.popleft()
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if not (0 <= nr < height and 0 <= nc < width):
                if who == "J":
                    return minute + 1
            elif grid[nr][nc] == ".":
                grid[nr][nc] = who
                queue.append((nr, nc, who, minute + 1))
    return "IMPOSSIBLE"


print(main())
