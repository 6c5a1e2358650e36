"""Steps, and at most K jumps of a knight."""

from mazejudge_generators.kit import (
    BOTTOM_RIGHT,
    KNIGHT_JUMPS,
    STEPS,
    TOP_LEFT,
    Layout,
    Rules,
    maze_problem,
)
from mazejudge_reference.problems import files_of

PROBLEM = maze_problem(
    title="The monkey that jumps like a knight (BOJ 1600)",
    time_limit_seconds=2,
    memory_limit_mib=256,
    layout=Layout(
        header="K / W H",
        budget=("K", 0, 30),
        width=("W", 1, 200),
        height=("H", 1, 200),
        spaced=True,
    ),
    rules=Rules(
        floor="0",
        wall="1",
        start=TOP_LEFT,
        goal=BOTTOM_RIGHT,
        moves=[STEPS, KNIGHT_JUMPS.on_budget()],
        walker="monkey",
    ),
    **files_of("knight-monkey"),
)
