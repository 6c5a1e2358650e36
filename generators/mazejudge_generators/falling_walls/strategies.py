"""Hypothesis strategies for `falling-walls`."""

from hypothesis import strategies as st

from mazejudge_generators.falling_walls import PROBLEM
from mazejudge_generators.kit.strategies import from_families
from mazejudge_reference.falling_walls.bitboard import ALL, START, singles, to_board
from mazejudge_reference.falling_walls.board import SIDE, Board


def boards() -> st.SearchStrategy[Board]:
    """Valid boards: drawn wall by wall, or from the families."""
    walls = st.sets(st.sampled_from(singles(ALL & ~START)))
    return st.one_of(
        walls.map(lambda cells: to_board(sum(cells))), from_families(PROBLEM, SIDE * SIDE)
    )
