"""Each second the fire takes its cells, and then the person takes what is left."""


def escape(grid, row):
    fires = [at for at, cell in enumerate(grid) if cell == "*"]
    places, seconds = [grid.index("@")], 1
    while places:
        fronts = [], []
        for front, following in zip((fires, places), fronts):  # noqa: B905
            for at in front:
                for near in (at - 1, at + 1, at - row, at + row):
                    if grid[near] == ".":
                        grid[near] = "#"
                        following.append(near)
                    elif grid[near] == " " and front is places:
                        return seconds
        (fires, places), seconds = fronts, seconds + 1
    return "IMPOSSIBLE"


for _ in range(int(input())):
    width, height = map(int, input().split())
    # A space is outside. There is one after each row, and a row of them at the end.
    text = "".join(input() + " " for _ in range(height)) + " " * (width + 1)
    print(escape(list(text), width + 1))
