"""A picture's replay, or else its frames, as arrays from which any step is quickly drawn."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazejudge.base.errors import JudgeError
from mazejudge.model.picture import Picture, Replay

Numbers = NDArray[np.int32]


@dataclass(frozen=True, kw_only=True)
class Timeline:
    """Characters are code points. Change `i` puts `chars[i]` in `cells[i]` at step `times[i]`.

    The changes of any one cell are in order of time.
    """

    start: Numbers
    cells: Numbers
    times: Numbers
    chars: Numbers
    last_step: int
    legend: Mapping[str, tuple[str, str]]
    titles: Sequence[str] = ()
    """One for each step. Without them, steps are counted in `unit`s."""
    unit: str = "step"
    follow: str = ""

    def at(self, step: int) -> Numbers:
        grid, done = self.start.copy(), self.times <= step
        grid.put(self.cells[done], self.chars[done])
        return grid

    def title(self, step: int) -> str:
        return self.titles[step] if self.titles else f"{self.unit} {step:,} of {self.last_step:,}"

    def symbols(self) -> str:
        """Every character that ever appears, in order of code point."""
        return symbols_in(self.start, self.chars)


def symbols_in(*arrays: Numbers) -> str:
    present = {code for each in arrays for code in np.flatnonzero(np.bincount(each.ravel()))}
    return "".join(map(chr, sorted(present)))


def as_grid(rows: Sequence[str], height: int = 0, width: int = 0) -> Numbers:
    """Padded with spaces to a rectangle of at least that size."""
    height, width = max(1, height, len(rows)), max(1, width, *map(len, rows))
    text = "".join(row.ljust(width) for row in rows).ljust(height * width)
    data = text.encode("utf-32-le", "surrogatepass")
    return np.frombuffer(data, "<i4").reshape(height, width)


def timeline_of(picture: Picture) -> Timeline:
    return _replayed(picture.replay(), picture) if picture.replay else _frame_by_frame(picture)


def _replayed(replay: Replay, picture: Picture) -> Timeline:
    start = as_grid(replay.rows)
    height, width = start.shape
    cells, times, chars = array("i"), array("i"), array("i")
    step = 0
    for step, changes in enumerate(replay.steps, 1):
        for row, column, char in changes:
            if not (0 <= row < height and 0 <= column < width and len(char) == 1):
                raise JudgeError(
                    f"step {step} of the replay: expected one character in a cell of the "
                    f"{height}x{width} grid, got {(row, column, char)}"
                )
            cells.append(row * width + column)
            times.append(step)
            chars.append(ord(char))
    return Timeline(
        start=start,
        cells=np.asarray(cells, np.int32),
        times=np.asarray(times, np.int32),
        chars=np.asarray(chars, np.int32),
        last_step=step,
        legend=picture.legend if replay.legend is None else replay.legend,
        unit=replay.unit,
        follow=replay.follow,
    )


def _frame_by_frame(picture: Picture) -> Timeline:
    if not picture.frames:
        raise JudgeError("the picture has neither frames nor a replay")
    height = max(len(frame.rows) for frame in picture.frames)
    width = max((len(row) for frame in picture.frames for row in frame.rows), default=0)
    start = before = as_grid(picture.frames[0].rows, height, width)
    changes = []
    for step, frame in enumerate(picture.frames):
        grid = as_grid(frame.rows, *start.shape)
        changed = np.flatnonzero(grid != before)
        changes.append(np.stack((changed, np.full_like(changed, step), grid.take(changed))))
        before = grid
    cells, times, chars = np.hstack(changes).astype(np.int32)
    return Timeline(
        start=start,
        cells=cells,
        times=times,
        chars=chars,
        last_step=len(picture.frames) - 1,
        legend=picture.legend,
        titles=[frame.title for frame in picture.frames],
    )
