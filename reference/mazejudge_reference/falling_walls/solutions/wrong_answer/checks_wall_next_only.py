# Steps into a wall if that is about to fall away.
from collections import deque

board = [input() for _ in range(8)]


def is_wall(r, c, second):
    return r - second >= 0 and board[r - second][c] == "#"


def main():
    queue = deque([(7, 0, 0)])
    seen = set()
    while queue:
        r, c, second = queue.popleft()
        if (r, c) == (0, 7):
            return 1
        for nr in range(max(r - 1, 0), min(r + 2, 8)):
            for nc in range(max(c - 1, 0), min(c + 2, 8)):
                if is_wall(nr, nc, second + 1):
                    continue
                state = (nr, nc, second + 1)
                if state not in seen:
                    seen.add(state)
                    queue.append(state)
    return 0


print(main())
