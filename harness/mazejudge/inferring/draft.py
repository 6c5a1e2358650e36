"""From the texts of samples to the draft of a `read`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from mazejudge.inferring.layout import Cursor, Item, Line, Sightings, advance, lines_of
from mazejudge.inferring.layout_search import find_layout
from mazejudge.inferring.source import read_source
from mazejudge.model.reader import Reader

MOST_BYTES = 200_000
"""Of all the samples that a draft is made from."""
_FIRST_SAMPLES, _FIRST_LINES, _MOST_ROUNDS = 5, 300, 4


class Draft(NamedTuple):
    """The source of two versions of a `read`."""

    likely: str
    """With the bounds that a statement is likely to give."""
    near: str
    """Within the samples' own ranges."""


def draft_from(samples: Iterable[str]) -> Draft:
    """At least one sample must hold more than blanks. One of another layout may be left out."""
    lines = sorted(filter(None, map(lines_of, samples)), key=len)
    layout = _layout_of(lines)
    seen: Sightings = defaultdict(list)
    for each in (each for each in lines if _fits(layout, each)):
        advance(layout, Cursor(each, 0, {}), seen)
    return Draft(read_source(layout, seen, near=False), read_source(layout, seen, near=True))


def read_of(source: str) -> Callable[[Reader], Any]:
    """The function of a draft. Nothing of a sample is in its source but as a literal."""
    names: dict[str, Any] = {"__name__": "mazejudge_draft"}
    exec(compile(source, "<the draft>", "exec"), names)
    read: Callable[[Reader], Any] = names["read"]
    return read


def _layout_of(samples: Sequence[list[Line]]) -> Sequence[Item]:
    """The search is dear, so it starts from a few short samples, and adds those that it must."""
    short = [each for each in samples if len(each) <= _FIRST_LINES] or samples[:1]
    used = list(short[:: -(-len(short) // _FIRST_SAMPLES)])
    for _ in range(_MOST_ROUNDS):
        layout = find_layout(used)
        if (misfit := next((each for each in samples if not _fits(layout, each)), None)) is None:
            break
        used.append(misfit)
    return layout


def _fits(layout: Sequence[Item], lines: list[Line]) -> bool:
    end = advance(layout, Cursor(lines, 0, {}), defaultdict(list))
    return end is not None and not end.remaining
