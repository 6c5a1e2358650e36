"""BOJ 3055: a hedgehog runs to its den before the flood. The maze kit does all the rest."""

from mazejudge_generators.kit import Layout, Rules, Spreading, maze_problem, one

PROBLEM = maze_problem(
    name="hedgehog",
    title="Escape (BOJ 3055)",
    time_limit_seconds=1,
    memory_limit_mib=128,
    layout=Layout(header="R C", height=("R", 1, 50), width=("C", 1, 50)),
    rules=Rules(
        wall="X",
        start=one("S"),
        goal=one("D"),
        hazard=Spreading("*", name="water", spares="D"),
        no_route="KAKTUS",
        unit="minute",
        walker="hedgehog",
    ),
    samples=["3 3\nD.*\n...\n.S.\n", "3 3\nD.*\n...\n..S\n", "3 6\nD...*.\n.X.X..\n....S.\n"],
)
