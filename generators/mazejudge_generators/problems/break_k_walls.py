"""From corner to corner, through at most K walls."""

from mazejudge_generators.kit import BOTTOM_RIGHT, TOP_LEFT, Breaking, Layout, Rules, maze_problem
from mazejudge_reference.problems import files_of

PROBLEM = maze_problem(
    title="Break K walls (BOJ 14442)",
    time_limit_seconds=2,
    memory_limit_mib=512,
    layout=Layout(header="N M K", height=("N", 1, 1000), width=("M", 1, 1000), budget=("K", 1, 10)),
    rules=Rules(
        floor="0",
        wall="1",
        start=TOP_LEFT,
        goal=BOTTOM_RIGHT,
        breaking=Breaking(),
        answer=lambda moves: moves + 1,
    ),
    **files_of("break-k-walls"),
)
