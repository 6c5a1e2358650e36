"""BOJ 3055: a hedgehog runs to its den before the flood. All of it is plain Python."""

from collections.abc import Iterator
from random import Random

from mazejudge import Family, Frame, Picture, Problem, Reader, Recipe

MAX_SIDE = 50
NO_WAY = "KAKTUS"

Forest = tuple[str, ...]
Cell = tuple[int, int]


def read(reader: Reader) -> Forest:
    height, width = reader.integers(R=(1, MAX_SIDE), C=(1, MAX_SIDE))
    return reader.grid(height, width, cells=".X*SD", exactly_one="SD")


def write(forest: Forest) -> str:
    return f"{len(forest)} {len(forest[0])}\n" + "".join(f"{row}\n" for row in forest)


def find(forest: Forest, kinds: str) -> set[Cell]:
    return {(r, c) for r, row in enumerate(forest) for c, cell in enumerate(row) if cell in kinds}


def around(cells: set[Cell]) -> set[Cell]:
    return {(r + dr, c + dc) for r, c in cells for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))}


def minutes(forest: Forest) -> Iterator[tuple[set[Cell], set[Cell]]]:
    """Where the water is and where he can first be, minute by minute. The water moves first."""
    dry, den = find(forest, ".S"), find(forest, "D")
    water = wave = find(forest, "*")
    seen = here = find(forest, "S")
    while here:
        yield water, here
        if here & den:
            return
        wave = around(wave) & dry
        dry, water = dry - wave, water | wave
        here = around(here) & (dry | den) - seen
        seen = seen | here


def solve(forest: Forest) -> str:
    places = [here for _, here in minutes(forest)]
    return str(len(places) - 1) if places[-1] & find(forest, "D") else NO_WAY


def draw(forest: Forest) -> Picture:
    frames = []
    for minute, (water, here) in enumerate(minutes(forest)):
        marks = dict.fromkeys(water, "*") | dict.fromkeys(here, "o")
        rows = [
            "".join(marks.get((r, c), cell) for c, cell in enumerate(row))
            for r, row in enumerate(forest)
        ]
        frames.append(Frame(title=f"minute {minute}", rows=rows))
    legend = {"o": ("he can be here", "green"), "*": ("water", "blue"), "D": ("den", "yellow")}
    return Picture(caption=f"answer {solve(forest)}", frames=frames, legend=legend)


def scatter(rng: Random, height: int, width: int, rocks: float, floods: int) -> Forest:
    cells = ["X" if rng.random() < rocks else "." for _ in range(height * width)]
    things = ("SD" + "*" * floods)[: len(cells)]
    for place, thing in zip(rng.sample(range(len(cells)), len(things)), things, strict=True):
        cells[place] = thing
    return tuple("".join(cells[r * width : (r + 1) * width]) for r in range(height))


def random(rng: Random, size: int) -> Forest:
    """Rocks and up to three floods, on a grid of any shape."""
    sides = rng.sample([size, rng.randint(1, size)], 2)
    return scatter(rng, sides[0], sides[1], rng.choice((0, 0.1, 0.3)), rng.randint(0, 3))


def dry(rng: Random, size: int) -> Forest:
    """No water at all. Catches solutions that take its absence for minute 0."""
    return scatter(rng, size, size, 0.15, 0)


def crossing(rng: Random, size: int) -> Forest:
    """The water reaches his corridor just before him, with him, or just after."""
    column = rng.randint(1, size - 2)
    depth = max(1, min(size - 1, column + rng.randint(-1, 1)))
    shaft = ["X" * column + cell + "X" * (size - column - 1) for cell in "." * (depth - 1) + "*"]
    return ("S" + "." * (size - 2) + "D", *shaft)


def escapes(answer: str) -> bool:
    return answer != NO_WAY


PROBLEM = Problem(
    name="hedgehog",
    title="Escape (BOJ 3055)",
    time_limit_seconds=1,
    memory_limit_mib=128,
    read=read,
    write=write,
    solve=solve,
    draw=draw,
    samples=["3 3\nD.*\n...\n.S.\n", "3 3\nD.*\n...\n..S\n", "3 6\nD...*.\n.X.X..\n....S.\n"],
    size_means="the longer side of the grid",
    families=[
        Family(random, 2, MAX_SIDE, 3),
        Family(dry, 2, MAX_SIDE),
        Family(crossing, 3, MAX_SIDE),
    ],
    standard_set=[
        *(Recipe("random", size) for size in (2, 3, 4, 5, 6, 8, 12, 20, MAX_SIDE)),
        *(Recipe("random", size, escapes) for size in (4, 5, 6, 8, 12, 20, MAX_SIDE)),
        *(Recipe("crossing", size, escapes) for size in (5, 20)),
        *(Recipe("crossing", size, lambda answer: answer == NO_WAY) for size in (4, 5, 9, 20)),
        *(Recipe("dry", size, escapes) for size in (2, 10, MAX_SIDE)),
    ],
)
