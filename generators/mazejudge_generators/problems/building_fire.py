"""Out of a burning building, with many cases to a file."""

from mazejudge_generators.kit import OFF_THE_EDGE, Layout, Rules, Spreading, maze_problem, one
from mazejudge_reference.problems import files_of

PROBLEM = maze_problem(
    title="Fire in a building (BOJ 5427)",
    time_limit_seconds=1,
    memory_limit_mib=256,
    layout=Layout(header="w h", width=("w", 1, 1000), height=("h", 1, 1000), cases=100),
    rules=Rules(
        start=one("@"),
        goal=OFF_THE_EDGE,
        hazard=Spreading("*"),
        no_route="IMPOSSIBLE",
        unit="second",
        walker="person",
    ),
    **files_of("building-fire"),
)
