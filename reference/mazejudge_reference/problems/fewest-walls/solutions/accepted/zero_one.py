"""A 0-1 breadth-first search: open cells go to the front of the queue, and walls to its back."""

from collections import deque

width, height = map(int, input().split())
unseen = {(r, c): cell for r in range(height) for c, cell in enumerate(input())}
pending = deque([(0, 0, 0)])
while True:
    r, c, walls = pending.popleft()
    if (r, c) == (height - 1, width - 1):
        break
    for near in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
        cell = unseen.pop(near, None)
        if cell == "0":
            pending.appendleft((*near, walls))
        elif cell:
            pending.append((*near, walls + 1))
print(walls)
