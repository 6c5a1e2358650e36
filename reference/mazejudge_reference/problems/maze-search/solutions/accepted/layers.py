"""Breadth-first search, one set of cells for each distance."""

height, width = map(int, input().split())
unseen = {(r, c) for r in range(height) for c, cell in enumerate(input()) if cell == "1"}
layer, cells = {(0, 0)}, 1
while (height - 1, width - 1) not in layer:
    unseen -= layer
    layer = {p for r, c in layer for p in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1))} & unseen
    cells += 1
print(cells)
