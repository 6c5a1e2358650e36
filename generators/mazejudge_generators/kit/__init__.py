"""The maze kit: state a maze problem's rules, and get all the rest. docs/mazes.md describes it."""

from mazejudge_generators.kit.problem import maze_problem
from mazejudge_reference.kit.layout import Layout
from mazejudge_reference.kit.maze import Maze
from mazejudge_reference.kit.rules import (
    BETWEEN_LAYERS,
    BOTTOM_LEFT,
    BOTTOM_RIGHT,
    DIAGONALS,
    EVERY_CELL,
    KNIGHT_JUMPS,
    OFF_THE_EDGE,
    STEPS,
    TOP_LEFT,
    TOP_RIGHT,
    WAITING,
    Breaking,
    Cells,
    Keys,
    Moves,
    OwnRules,
    Rules,
    Shifting,
    Spreading,
    one,
)

__all__ = [
    "BETWEEN_LAYERS", "BOTTOM_LEFT", "BOTTOM_RIGHT", "DIAGONALS", "EVERY_CELL", "KNIGHT_JUMPS",
    "OFF_THE_EDGE", "STEPS", "TOP_LEFT", "TOP_RIGHT", "WAITING", "Breaking", "Cells", "Keys",
    "Layout", "Maze", "Moves", "OwnRules", "Rules", "Shifting", "Spreading", "maze_problem",
    "one",
]  # fmt: skip
