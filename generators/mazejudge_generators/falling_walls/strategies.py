"""Hypothesis strategies for `falling-walls`."""

from random import Random

from hypothesis import strategies as st

from mazejudge_generators.falling_walls import PROBLEM
from mazejudge_reference.falling_walls.bitboard import ALL, START, singles, to_board
from mazejudge_reference.falling_walls.board import Board


def boards() -> st.SearchStrategy[Board]:
    """Valid boards: drawn wall by wall, or from the families."""
    walls = st.sets(st.sampled_from(singles(ALL & ~START)))
    return st.one_of(walls.map(lambda cells: to_board(sum(cells))), _from_families())


@st.composite
def _from_families(draw: st.DrawFn) -> Board:
    family = draw(st.sampled_from(PROBLEM.families))
    size = draw(st.integers(family.min_size, family.max_size))
    return family.make(Random(draw(st.integers(0, 2**32))), size)
