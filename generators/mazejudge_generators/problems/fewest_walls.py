"""Steps are free, and each broken wall costs one."""

from mazejudge_generators.kit import (
    BOTTOM_RIGHT,
    STEPS,
    TOP_LEFT,
    Breaking,
    Layout,
    Rules,
    maze_problem,
)
from mazejudge_reference.problems import files_of

PROBLEM = maze_problem(
    title="Fewest walls broken (BOJ 1261)",
    time_limit_seconds=1,
    memory_limit_mib=128,
    layout=Layout(header="M N", width=("M", 1, 100), height=("N", 1, 100)),
    rules=Rules(
        floor="0",
        wall="1",
        start=TOP_LEFT,
        goal=BOTTOM_RIGHT,
        moves=[STEPS.costing(0)],
        breaking=Breaking(spends=False, cost=1),
        unit="wall",
    ),
    **files_of("fewest-walls"),
)
