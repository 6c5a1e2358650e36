"""A search as an animation: the walk along the route, or else how far the walker spreads."""

import numpy as np
from numpy.typing import NDArray

from mazejudge import Replay, StepTable
from mazejudge_reference.kit.search import Explored
from mazejudge_reference.kit.sheet import Sheet

_Numbers = NDArray[np.int64]
_Changes = tuple[_Numbers, _Numbers, _Numbers]
"""The step, from 0, the cell and the new character's code of each."""


def replay(explored: Explored, sheet: Sheet, unit: str) -> Replay:
    symbols, cells = sheet.symbols, explored.route_cells
    marks = {cell: symbols.ahead for cell in cells if sheet.cells[cell] == symbols.floor}
    marks |= dict.fromkeys(cells[:1], symbols.walker)
    return Replay(
        rows=sheet.frame("", marks).rows,
        steps=_walk(explored, sheet) if cells else _flood(explored, sheet),
        unit=unit,
        follow=symbols.walker + symbols.reached * (not cells),
        legend=symbols.replay_legend(),
    )


def _walk(explored: Explored, sheet: Sheet) -> StepTable:
    symbols, cells, times = sheet.symbols, np.array(explored.route_cells), explored.route_times
    steps = np.arange(len(times) - 1)
    trail, arrows = (
        np.fromiter(map(ord, marks(explored)), np.int64, len(steps))
        for marks in (sheet.trail, sheet.arrows)
    )
    # The start's letter goes with him.
    left = np.where(trail == ord(symbols.walker), arrows, trail)
    hazard_times = np.asarray(explored.hazard_times, np.int64)
    taken = np.flatnonzero((hazard_times > times[0]) & (hazard_times <= times[-1]))
    marks = np.where(np.isin(taken, cells), ord(symbols.behind), ord(symbols.taken))
    return _table(
        sheet,
        len(steps),
        (steps, cells[: len(steps)], left),
        (steps[: len(cells) - 1], cells[1:], np.full(len(cells) - 1, ord(symbols.walker))),
        (np.searchsorted(times, hazard_times[taken]) - 1, taken, marks),
    )


def _flood(explored: Explored, sheet: Sheet) -> StepTable:
    """Until he has nowhere new to go."""
    symbols, times = sheet.symbols, np.asarray(explored.walker_times, np.int64)
    hazard_times, count = np.asarray(explored.hazard_times, np.int64), times.max(initial=0) + 1
    taken = np.flatnonzero((hazard_times > 0) & (hazard_times <= count))
    marks = np.where(times[taken] >= 0, ord(symbols.behind), ord(symbols.taken))
    reached = np.flatnonzero(times > 0)
    return _table(
        sheet,
        count,
        (hazard_times[taken] - 1, taken, marks),
        (times[reached] - 1, reached, np.full(len(reached), ord(symbols.reached))),
    )


def _table(sheet: Sheet, step_count: int, *parts: _Changes) -> StepTable:
    """Of two changes to a cell in one step, that of the later part counts."""
    steps, cells, codes = (np.concatenate(column)[::-1] for column in zip(*parts, strict=True))
    kept = np.unique(steps * len(sheet.cells) + cells, return_index=True)[1]
    rows, columns = np.divmod(cells[kept], sheet.maze.width)
    return StepTable(
        counts=np.bincount(steps[kept], minlength=step_count),
        rows=rows + rows // sheet.maze.height,
        columns=columns,
        codes=codes[kept],
    )
