"""Checks that edges make the kind of graph that a statement promises."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

_WORTH_NUMPY = 20_000


class GraphKind(NamedTuple):
    directed: bool = False
    simple: bool = True
    connected: bool = False
    """If it is directed: once the directions are ignored."""
    acyclic: bool = False


TREE = GraphKind(connected=True, acyclic=True)


def possible_edges(n: int, kind: GraphKind) -> tuple[int, float]:
    """The fewest and the most edges that such a graph can have."""
    least = max(n - 1, 0) if kind.connected else 0
    if kind.acyclic and not kind.directed:
        return least, max(n - 1, 0)
    if kind.simple:
        return least, max(n, 0) * (n - 1) // (1 if kind.directed and not kind.acyclic else 2)
    return least, float("inf") if n > kind.acyclic else 0


class Components:
    """A disjoint-set forest, which holds only the vertices that it has met."""

    def __init__(self) -> None:
        self._parents: dict[int, int] = {}

    def root(self, vertex: int) -> int:
        parents = self._parents
        while (parent := parents.get(vertex, vertex)) != vertex:
            parents[vertex] = vertex = parents.get(parent, parent)
        return vertex

    def join(self, one: int, other: int) -> bool:
        """False if they were joined already."""
        one, other = self.root(one), self.root(other)
        self._parents[other] = one
        return one != other


def graph_fault(
    vertices: range, tails: Sequence[int], heads: Sequence[int], kind: GraphKind
) -> tuple[int, str] | None:
    """The index of the edge at fault, and the cause."""
    if len(tails) > _WORTH_NUMPY and vertices.stop < 2**31:
        with suppress(ImportError):  # An exported validator has only the standard library.
            kind = _left_to_check(vertices, tails, heads, kind)
    fault = _repeat(tails, heads, kind.directed) if kind.simple else None
    if not fault and (kind.connected or (kind.acyclic and not kind.directed)):
        fault = _component_fault(vertices, tails, heads, kind)
    if not fault and kind.acyclic and kind.directed:
        fault = _directed_cycle(tails, heads)
    return fault


def _repeat(tails: Sequence[int], heads: Sequence[int], directed: bool) -> tuple[int, str] | None:
    seen = set()
    for index, (u, v) in enumerate(zip(tails, heads, strict=True)):
        if u == v:
            return index, f"expected two different vertices, found a loop at {u}"
        if (edge := (u, v) if directed or u < v else (v, u)) in seen:
            return index, f"expected each edge once, found {u} {v} again"
        seen.add(edge)
    return None


def _component_fault(
    vertices: range, tails: Sequence[int], heads: Sequence[int], kind: GraphKind
) -> tuple[int, str] | None:
    components = Components()
    for index, (u, v) in enumerate(zip(tails, heads, strict=True)):
        if not components.join(u, v) and kind.acyclic and not kind.directed:
            return index, f"expected no cycle, found that the edge {u} {v} closes one"
    first = components.root(vertices.start)
    for vertex in vertices if kind.connected else ():
        if components.root(vertex) != first:
            cause = f"found no path between {vertices.start} and {vertex}"
            return len(tails) - 1, f"expected a connected graph to end here, {cause}"
    return None


def _directed_cycle(tails: Sequence[int], heads: Sequence[int]) -> tuple[int, str] | None:
    leaving: dict[int, list[int]] = {}
    entering = dict.fromkeys(tails, 0)
    for u, v in zip(tails, heads, strict=True):
        leaving.setdefault(u, []).append(v)
        entering[v] = entering.get(v, 0) + 1
    free = [vertex for vertex, count in entering.items() if not count]
    for u in free:
        for v in leaving.get(u, ()):
            entering[v] -= 1
            if not entering[v]:
                free.append(v)
    if len(free) == len(entering):
        return None
    # Every vertex that is left has an edge from another such, so walking back meets a cycle.
    edge_into = {heads[index]: index for index, u in enumerate(tails) if entering[u]}
    vertex, seen = next(iter(edge_into)), set()
    while vertex not in seen:
        seen.add(vertex)
        vertex = tails[edge_into[vertex]]
    index = edge_into[vertex]
    return index, f"expected no cycle, found that the edge {tails[index]} {vertex} lies on one"


def _left_to_check(
    vertices: range, tails: Sequence[int], heads: Sequence[int], kind: GraphKind
) -> GraphKind:
    """`kind` without what NumPy can show to hold."""
    import numpy as np

    u, v = (np.fromiter(ends, np.int64, len(ends)) for ends in (tails, heads))
    if kind.simple and not (u == v).any():
        keys = u << 32 | v if kind.directed else np.minimum(u, v) << 32 | np.maximum(u, v)
        keys.sort()
        kind = kind._replace(simple=bool((keys[1:] == keys[:-1]).any()))
    if kind.connected and len(vertices) <= len(u) + 1 and _is_connected(vertices, u, v):
        has_spare_edges = len(u) >= len(vertices)
        kind = kind._replace(connected=False, acyclic=kind.acyclic and has_spare_edges)
    return kind


def _is_connected(vertices: range, u: Any, v: Any) -> bool:
    """Each round hangs every root below its least neighbour, and flattens the trees."""
    import numpy as np

    roots = np.arange(vertices.stop)
    while len(u):
        np.minimum.at(roots, np.maximum(u, v), np.minimum(u, v))
        while ((above := roots[roots]) != roots).any():
            roots = above
        u, v = roots[u], roots[v]
        u, v = u[apart := u != v], v[apart]
    return bool((roots[vertices.start :] == vertices.start).all())
