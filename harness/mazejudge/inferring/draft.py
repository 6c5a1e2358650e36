"""From the texts of samples to the draft of a `read`."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from mazejudge.inferring.layout import Cursor, Sightings, advance, lines_of
from mazejudge.inferring.layout_search import find_layout
from mazejudge.inferring.source import read_source
from mazejudge.model.reader import Reader


@dataclass(frozen=True)
class Draft:
    """The source of two functions that read every sample."""

    likely: str
    """With the bounds that a statement is likely to give."""
    near: str
    """Within the samples' own ranges."""


def draft_from(samples: Sequence[str]) -> Draft:
    lines = [lines_of(sample) for sample in samples]
    layout = find_layout(lines)
    seen: Sightings = defaultdict(list)
    for each in lines:
        advance(layout, Cursor(each, 0, {}), seen)
    return Draft(read_source(layout, seen, near=False), read_source(layout, seen, near=True))


def read_of(source: str) -> Callable[[Reader], Any]:
    """The function of a draft. Nothing of a sample is in its source but as a literal."""
    names: dict[str, Any] = {"__name__": "mazejudge_draft"}
    exec(compile(source, "<the draft>", "exec"), names)
    read: Callable[[Reader], Any] = names["read"]
    return read
