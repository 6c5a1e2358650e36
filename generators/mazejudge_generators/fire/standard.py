"""The standard set of `fire`, small before large."""

from mazejudge import Recipe
from mazejudge_reference.fire.maze import IMPOSSIBLE


def _escapes(answer: str) -> bool:
    return answer != IMPOSSIBLE


def _trapped(answer: str) -> bool:
    return answer == IMPOSSIBLE


def _both(family: str, size: int) -> list[Recipe]:
    return [Recipe(family, size, _escapes), Recipe(family, size, _trapped)]


_SMALL = [
    Recipe("single-cell", 1),
    Recipe("walled-in", 3),
    *[Recipe("start-on-edge", 3)] * 4,
    *[Recipe("fire-in-door", 3)] * 2,
    *[Recipe("fire-along-edge", 4)] * 8,
    *[Recipe("fire-from-side", 5)] * 8,
    *[Recipe("wrap-around", 5)] * 4,
    Recipe("single-row", 5),
    Recipe("single-column", 5),
    Recipe("no-fire", 5),
    *[Recipe("tie", 5), Recipe("win-by-one", 5)],
    Recipe("sealed-fire", 6),
    Recipe("walled-in", 6),
    *[Recipe(f"exit-{side}", 6) for side in ("top", "bottom", "left", "right")],
    *[Recipe("one-fire-of-many", 7)] * 3,
    *[Recipe("burning-shortcut", 7)] * 2,
    *_both("rectangle", 8),
    *_both("random", 9),
    *_both("wide", 12),
    *_both("tall", 12),
    *[Recipe("tie", 15), Recipe("win-by-one", 15), Recipe("one-fire-of-many", 15)],
    *_both("depth-first", 21),
    *_both("prim", 21),
    *_both("braided", 21),
    *_both("rooms", 25),
    *_both("caves", 30),
    Recipe("burning-shortcut", 30),
    Recipe("snake-tie", 40),
    Recipe("spiral", 40),
    Recipe("sealed-fire", 50),
    Recipe("tie", 60),
    *_both("random", 60),
    Recipe("single-row", 1000),
    Recipe("single-column", 1000),
    *_both("wide", 1000),
    *_both("tall", 1000),
]

_LARGE = [
    *_both("random", 1000),
    Recipe("braided", 1000, _trapped),
    Recipe("crowd-then-corridor", 1000),
    Recipe("tie", 1000),
    Recipe("exit-bottom", 1000),
    Recipe("exit-right", 1000),
    Recipe("open-room", 1000),
    Recipe("corner-to-corner", 1000),
    Recipe("sealed-room", 1000),
    Recipe("branching-tree", 1000),
    *_both("many-fires", 1000),
    Recipe("fire-field", 1000, _trapped),
    Recipe("fire-diagonal", 1000, _escapes),
    Recipe("snake", 1000),
    Recipe("snake-tie", 1000),
    Recipe("spiral", 1000),
    Recipe("staircase", 1000),
]

STANDARD_SET = (*_SMALL, *_LARGE)
