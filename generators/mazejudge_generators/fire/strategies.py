"""Hypothesis strategies for `fire`."""

from hypothesis import strategies as st

from mazejudge_generators.fire import PROBLEM
from mazejudge_generators.fire.canvas import RUNNER, maze_of
from mazejudge_generators.kit.canvas import Canvas
from mazejudge_generators.kit.strategies import from_families
from mazejudge_reference.fire.maze import MAX_SIDE, Maze


def mazes(*, max_side: int = 12) -> st.SearchStrategy[Maze]:
    """Valid mazes with sides up to `max_side`: drawn cell by cell, or from the families."""
    if not 1 <= max_side <= MAX_SIDE:
        raise ValueError(f"max_side must be from 1 to {MAX_SIDE}, not {max_side}")
    return st.one_of(_cell_by_cell(min(max_side, 30)), from_families(PROBLEM, max_side))


@st.composite
def _cell_by_cell(draw: st.DrawFn, max_side: int) -> Maze:
    canvas = Canvas(draw(st.integers(1, max_side)), draw(st.integers(1, max_side)))
    count = len(canvas.cells)
    canvas.cells[:] = draw(st.lists(st.sampled_from(b".....###F"), min_size=count, max_size=count))
    canvas.cells[draw(st.integers(0, count - 1))] = RUNNER
    return maze_of(canvas)
