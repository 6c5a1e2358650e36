# Crashes when there is no fire.
import sys


def main():
    _height, width, *rows = sys.stdin.read().split()
    stride = int(width) + 1
    # A newline between rows, and a row of them below, mark the outside.
    grid = list("\n".join(rows) + "\n" * (stride + 1))
    fires = [cell for cell, kind in enumerate(grid) if kind == "F"]
    first_fire = grid.index("F")
    fires.append(first_fire)
    runners = [grid.index("J")]
    minute = 0
    while runners:
        minute += 1
        ignited = []
        for cell in fires:
            for other in (cell - stride, cell + stride, cell - 1, cell + 1):
                if grid[other] == ".":
                    grid[other] = "F"
                    ignited.append(other)
        fires = ignited
        reached = []
        for cell in runners:
            for other in (cell - stride, cell + stride, cell - 1, cell + 1):
                if grid[other] == "\n":
                    return minute
                if grid[other] == ".":
                    grid[other] = "J"
                    reached.append(other)
        runners = reached
    return "IMPOSSIBLE"


print(main())
