"""To any exit, through doors that need keys."""

from mazejudge_generators.kit import Cells, Keys, Layout, Rules, maze_problem, one
from mazejudge_reference.problems import files_of

PROBLEM = maze_problem(
    title="Keys and doors (BOJ 1194)",
    time_limit_seconds=2,
    memory_limit_mib=128,
    layout=Layout(header="N M", height=("N", 1, 50), width=("M", 1, 50)),
    rules=Rules(start=one("0"), goal=Cells("1"), keys=Keys("abcdef", "ABCDEF")),
    **files_of("keys-and-doors"),
)
