# Walks by recursion, which a long corridor exhausts.
import sys


def main():
    _height, width, *rows = sys.stdin.read().split()
    stride = int(width) + 1
    # A newline between rows, and a row of them below, mark the outside.
    grid = list("\n".join(rows) + "\n" * (stride + 1))
    fires = [cell for cell, kind in enumerate(grid) if kind == "F"]
    runners = [grid.index("J")]

    def step(minute, fires, runners):
        if not runners:
            return "IMPOSSIBLE"
        ignited = []
        for cell in fires:
            for other in (cell - stride, cell + stride, cell - 1, cell + 1):
                if grid[other] == ".":
                    grid[other] = "F"
                    ignited.append(other)
        reached = []
        for cell in runners:
            for other in (cell - stride, cell + stride, cell - 1, cell + 1):
                if grid[other] == "\n":
                    return minute
                if grid[other] == ".":
                    grid[other] = "J"
                    reached.append(other)
        return step(minute + 1, ignited, reached)

    return step(1, fires, runners)


print(main())
