"""What a problem's `draw` returns. It says what to show; the reports decide how."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True, kw_only=True)
class Frame:
    """A grid of characters at one moment."""

    title: str
    rows: Sequence[str]
    focus: Sequence[tuple[int, int]] = ()
    """The (row, column) cells that must stay in view when the grid is cropped."""


@dataclass(frozen=True, kw_only=True)
class Picture:
    """An input and its solution, as frames in order of time."""

    caption: str
    frames: Sequence[Frame]
    legend: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    """Characters, then their meaning and colour: `{"^v<>": ("route", "green")}`."""
