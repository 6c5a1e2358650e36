# Uses a list as its queue, so each pop moves all the rest.
def main():
    height, width = map(int, input().split())
    grid = [list(input()) for _ in range(height)]
    queue = []
    for r in range(height):
        for c in range(width):
            if grid[r][c] == "F":
                queue.append((r, c, "F", 0))
            elif grid[r][c] == "J":
                start = (r, c, "J", 0)
    queue.append(start)
    while queue:
        r, c, who, minute = queue.pop(0)
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if not (0 <= nr < height and 0 <= nc < width):
                if who == "J":
                    return minute + 1
            elif grid[nr][nc] == ".":
                grid[nr][nc] = who
                queue.append((nr, nc, who, minute + 1))
    return "IMPOSSIBLE"


print(main())
