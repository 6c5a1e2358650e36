"""Enters no cell twice, even with more breaks left."""

height, width, breaks = map(int, input().split())
grid = {(r, c): cell for r in range(height) for c, cell in enumerate(input())}
pending = [(place, breaks, 0) for place in grid if grid[place] == "S"]
seen, answer = set(), -1
for (r, c), left, steps in pending:
    if grid[r, c] == "G":
        answer = steps
        break
    for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
        after = left - (grid.get(near) == "#")
        if near in grid and after >= 0 and near not in seen:
            seen.add(near)
            pending.append((near, after, steps + 1))
print(answer)
