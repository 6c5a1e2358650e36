"""BOJ 5427: several burning buildings in one input. Its reference is an outside C++ program."""

from random import Random

from mazejudge import Family, Problem, Program, Reader, Recipe, Subtask

MAX_BUILDINGS = 100
MAX_SIDE = 1000

Building = tuple[str, ...]


def read_building(reader: Reader) -> Building:
    width, height = reader.integers(w=(1, MAX_SIDE), h=(1, MAX_SIDE))
    return reader.grid(height, width, cells=".#@*", exactly_one="@")


def read(reader: Reader) -> list[Building]:
    (count,) = reader.integers(T=(1, MAX_BUILDINGS))
    return [read_building(reader) for _ in range(count)]


def write(buildings: list[Building]) -> str:
    lines = [str(len(buildings))]
    for rows in buildings:
        lines += [f"{len(rows[0])} {len(rows)}", *rows]
    return "".join(f"{line}\n" for line in lines)


def scatter(rng: Random, height: int, width: int, walls: float, fires: int) -> Building:
    cells = rng.choices(".#", (1 - walls, walls), k=height * width)
    for _ in range(fires):
        cells[rng.randrange(len(cells))] = "*"
    row, column = (int(rng.triangular(0, side - 1)) for side in (height, width))
    cells[row * width + column] = "@"
    return tuple("".join(cells[r * width : (r + 1) * width]) for r in range(height))


def any_building(rng: Random, side: int) -> Building:
    height, width = rng.randint(1, side), rng.randint(1, side)
    return scatter(rng, height, width, rng.choice((0, 0.2, 0.4)), rng.randint(0, 3))


def random(rng: Random, size: int) -> list[Building]:
    """A few buildings of any shape."""
    return [any_building(rng, size) for _ in range(rng.randint(1, 4))]


def many(rng: Random, size: int) -> list[Building]:
    """As many buildings as allowed. Catches state that is left over from the one before."""
    return [any_building(rng, size) for _ in range(MAX_BUILDINGS)]


def tie(rng: Random, size: int) -> list[Building]:
    """He and the fire reach the only door together. Catches solutions that let him win a tie."""
    run = rng.randint(1, (size - 3) // 2)
    corridor = "#@" + "." * (2 * run - 1) + "*#"
    door = "#" * (run + 1) + "." + "#" * (run + 1)
    return [(door, corridor, "#" * len(door))[:: rng.choice((1, -1))]]


def open_hall(rng: Random, size: int) -> list[Building]:
    """One building of full size, in which a search meets most cells."""
    return [scatter(rng, size, size, 0.05, 1)]


def is_small(buildings: list[Building]) -> bool:
    return all(len(rows) <= 30 and len(rows[0]) <= 30 for rows in buildings)


PROBLEM = Problem(
    name="burning-buildings",
    title="Fire (BOJ 5427)",
    time_limit_seconds=1,
    memory_limit_mib=256,
    read=read,
    write=write,
    solve=Program("solutions/accepted/one_queue.cpp"),
    samples=["2\n4 3\n####\n#*@.\n####\n3 3\n###\n#@#\n###\n"],
    size_means="the longest side of a building",
    families=[
        Family(random, 1, MAX_SIDE, stress_weight=4),
        Family(many, 1, 30, stress_weight=0.2),
        Family(tie, 5, MAX_SIDE),
        Family(open_hall, 1, MAX_SIDE, stress_weight=0.2),
    ],
    standard_set=[
        *(Recipe("random", size) for size in (1, 3, 6, 30, 300)),
        *(Recipe("tie", size) for size in (5, MAX_SIDE)),
        *(Recipe("many", size) for size in (3, 8, 30)),
        Recipe("open-hall", MAX_SIDE),
    ],
    subtasks=[Subtask("small", 30, is_small), Subtask("any size", 70)],
)
