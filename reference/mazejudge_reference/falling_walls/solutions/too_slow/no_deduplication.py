# Does not merge equal states within a second.
from collections import deque

board = [input() for _ in range(8)]


def is_wall(r, c, second):
    return r - second >= 0 and board[r - second][c] == "#"


def main():
    queue = deque([(7, 0, 0)])
    while queue:
        r, c, second = queue.popleft()
        if (r, c) == (0, 7):
            return 1
        for nr in range(max(r - 1, 0), min(r + 2, 8)):
            for nc in range(max(c - 1, 0), min(c + 2, 8)):
                if is_wall(nr, nc, second) or is_wall(nr, nc, second + 1):
                    continue
                queue.append((nr, nc, second + 1))
    return 0


print(main())
