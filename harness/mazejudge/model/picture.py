"""What a problem's `draw` returns. It says what to show; the reports decide how."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Frame:
    """A grid of characters at one moment."""

    title: str
    rows: Sequence[str]
    focus: Sequence[tuple[int, int]] = ()
    """The (row, column) cells that must stay in view when the grid is cropped."""


@dataclass(frozen=True, kw_only=True)
class Replay:
    """A grid and its changes. A million cells over as many steps would not fit in frames."""

    rows: Sequence[str]
    """The grid before the first step."""
    steps: Iterable[Iterable[tuple[int, int, str]]]
    """For each step, the (row, column, new character) of the cells that change. It is read once."""
    unit: str = "step"
    follow: str = ""
    """A view that is zoomed in follows the cell that last became one of these characters."""
    legend: Mapping[str, tuple[str, str]] | None = None
    """By default, the picture's."""


@dataclass(frozen=True, kw_only=True)
class Picture:
    """An input and its solution, as frames in order of time."""

    caption: str
    frames: Sequence[Frame]
    legend: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Characters, then their meaning and colour: `{"^v<>": ("route", "green")}`."""
    replay: Callable[[], Replay] | None = field(default=None, compare=False)
    """Called only for an animation. Without it, the frames are played in turn."""
