"""The shortest way from corner to corner."""

from mazejudge_generators.kit import BOTTOM_RIGHT, TOP_LEFT, Layout, Rules, maze_problem
from mazejudge_reference.problems import files_of

PROBLEM = maze_problem(
    title="Maze search (BOJ 2178)",
    time_limit_seconds=1,
    memory_limit_mib=192,
    layout=Layout(header="N M", height=("N", 2, 100), width=("M", 2, 100)),
    rules=Rules(
        floor="1",
        wall="0",
        start=TOP_LEFT,
        goal=BOTTOM_RIGHT,
        has_route=True,
        answer=lambda moves: moves + 1,
    ),
    **files_of("maze-search"),
)
