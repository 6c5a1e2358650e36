"""The families that a `read` gets: those whose shapes have something in it to act on."""

from collections.abc import Iterator
from typing import NamedTuple

from mazejudge.describing.habits import Edges
from mazejudge.describing.outline import ANY, MIXED, Outline, Style
from mazejudge.model.edges import TREE


class Entry(NamedTuple):
    name: str
    needs: str
    """The kinds of part of which the input must have one. Empty for any input."""
    exposes: str
    style: Style


def _graph(shape: str, *, density: str = "", ranges: str = "random") -> Style:
    return Style(graphs=shape, density=density, ranges=ranges, parameters="ends", values="large")


_LEAST = Style(
    values="minimum", parameters="minimum", indices="minimum", words="one-letter",
    grids="blocked", graphs="star", labels="ordered", forms="first", ranges="single",
)  # fmt: skip
_MOST = Style(
    values="maximum", parameters="maximum", words="last-letter", grids="filled", graphs="path",
    labels="ordered", ranges="whole",
)  # fmt: skip
_HEAVY = Style(
    values="large", parameters="middle", words="two-letters", grids="sparse", graphs="deep",
    ranges="long", forms="in-turn",
)  # fmt: skip
_ENTRIES = (  # The likeliest to break a program come first.
    Entry("maximum", "", "Every value at its upper bound: overflow, and short arrays.", _MOST),
    Entry("random", "", "Even chances for every value.",
          Style(parameters="random", labels="shuffled")),
    Entry("many-cases", "cases", "The most cases: work in each that ignores its size.",
          Style(cases="even", values=ANY, labels="shuffled")),
    Entry("anti-dijkstra", "weights", "A hub that improves often: Dijkstra with no stale check.",
          _graph("anti-dijkstra", density="sparse")),
    Entry("anti-spfa", "weights", "Short cuts that each pass improves on: SPFA and Bellman-Ford.",
          _graph("anti-spfa", density="sparse")),
    Entry("path", "tree graph", "A long, heavy path: deep recursion, and distances past 32 bits.",
          _graph("path", ranges="long")),
    Entry("one-letter-off", "word", "One letter but for one place: naive matching.",
          Style(words="one-letter-off", parameters="middle", ranges="long")),
    Entry("large", "values", "Large values and long ranges: sums past 32 bits.", _HEAVY),
    Entry("star", "tree graph", "One vertex beside all the others: work quadratic in a degree.",
          _graph("star")),
    Entry("snake", "grid", "One winding corridor: deep recursion and long routes.",
          Style(grids="snake")),
    Entry("ascending", "values", "Sorted values: naive pivots, trees and stacks.",
          Style(values="ascending", indices="ascending", words="sorted", parameters="middle")),
    Entry("anti-hash", "values", "Values that share a bucket of GCC's unordered_map.",
          Style(values="anti-hash", parameters="large")),
    Entry("descending", "values", "Values sorted downwards: the most inversions.",
          Style(values="descending", indices="descending", parameters="middle")),
    Entry("minimum", "", "Every value at its lower bound, in an input that is not small.", _LEAST),
    Entry("large-then-small", "cases", "A large case and then many: what it leaves uncleared.",
          Style(cases="greedy", values="large", parameters="maximum")),
    Entry("lattice", "weights", "A long, narrow grid: many passes for SPFA.",
          _graph("lattice", density="sparse")),
    Entry("thue-morse", "word", "Pieces whose polynomial hashes agree modulo 2**64.",
          Style(words="thue-morse")),
    Entry("anti-dict", "values", "Values that collide in Python's dict.",
          Style(values="anti-dict")),
    Entry("primes", "", "The largest primes within the bounds: trial division.",
          Style(values="primes", parameters="primes", words="fibonacci", graphs="spider")),
    Entry("caterpillar", "tree", "A path with a leaf at each vertex: both deep and wide.",
          _graph("caterpillar", ranges="ends")),
    Entry("dense", "graph", "Nearly every edge that there can be.",
          _graph("clique", density="dense")),
    Entry("loops", "multigraph", "Loops and parallel edges.", Style(graphs="loops")),
    Entry("periodic", "word", "A short period: many overlapping matches.", Style(words="periodic")),
    Entry("few-distinct", "values", "A few values, many times each: ties.",
          Style(values="few-distinct", indices="few-distinct", graphs="cycle", ranges="nested")),
    Entry("extremes", "values", "Only the two bounds: the widest differences.",
          Style(values="extremes", parameters="extremes", ranges="ends", graphs="broom")),
    Entry("equal", "values", "All values equal, and ranges of one place.",
          Style(values="equal", ranges="single", words="palindrome", graphs="binary")),
    Entry("checkered", "grid", "The most separate regions.", Style(grids="checkered")),
    Entry("mountain", "values", "Up and then down: a pivot from the middle.",
          Style(values="mountain", ranges="short", indices="maximum", forms="last")),
)  # fmt: skip
MIXED_ENTRY = Entry("mixed", "", "Any shapes and sizes, with tiny and related values.", MIXED)


def entries_for(outline: Outline) -> Iterator[Entry]:
    kinds = set(_kinds(outline))
    yield from (e for e in _ENTRIES if not e.needs or kinds.intersection(e.needs.split()))
    for name in outline.sizes if len(outline.sizes) > 1 else ():
        if name.isidentifier():
            exposes = f"{name} alone is large, and the other sizes are least: mixed-up bounds."
            yield Entry(f"only-{name}".replace("_", "-"), "", exposes, Style(alone=name))
    yield MIXED_ENTRY


def _kinds(outline: Outline) -> Iterator[str]:
    if outline.inner:
        yield "cases"
    for part in outline.parts:
        habit = outline.habits.get(part.key)
        graph = habit.kind if isinstance(habit, Edges) else part.graph
        columns = part.columns[2:] if graph else () if part.is_parents else part.columns
        if part.is_parents or graph == TREE or (graph and outline.offsets.get(part.key)):
            yield "tree"
        elif graph:
            yield from ["graph"] + ["weights"] * bool(columns) + ["multigraph"] * (not graph.simple)
        elif part.layout in ("word", "grid"):
            yield part.layout
        elif any(column.pattern for column in columns):
            yield "word"
        is_many = part.layout != "line" or part.key in outline.counters
        if is_many and not graph and any(not (c.words or c.pattern) for c in columns):
            yield "values"
