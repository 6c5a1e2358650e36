"""From corner to corner, through at most one wall."""

from mazejudge_generators.kit import BOTTOM_RIGHT, TOP_LEFT, Breaking, Layout, Rules, maze_problem
from mazejudge_reference.problems import files_of

PROBLEM = maze_problem(
    title="Break one wall (BOJ 2206)",
    time_limit_seconds=2,
    memory_limit_mib=192,
    layout=Layout(header="N M", height=("N", 1, 1000), width=("M", 1, 1000), budget=1),
    rules=Rules(
        floor="0",
        wall="1",
        start=TOP_LEFT,
        goal=BOTTOM_RIGHT,
        breaking=Breaking(),
        answer=lambda moves: moves + 1,
    ),
    **files_of("break-one-wall"),
)
