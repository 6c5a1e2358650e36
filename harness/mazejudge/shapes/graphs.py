"""Shapes of trees and graphs, on vertices counted from 0.

A shape only lists the edges that it would like, the most needed first. `graph` then makes of them
exactly as many as are asked for, of the kind that is asked for. Searches are taken to start at the
first vertex and to end at the last.
"""

from collections.abc import Callable
from functools import partial
from math import isqrt
from random import Random
from typing import NamedTuple

import numpy as np

from mazejudge.model.edges import GraphKind
from mazejudge.shapes.dice import Integers, held, order, uniform
from mazejudge.shapes.numbers import numbers

_HEAVIEST = 2**60


def _random_parents(rng: Random, child: Integers) -> Integers:
    return uniform(rng, len(child), 0, 2**40) % child


TREES: dict[str, Callable[[Random, Integers], Integers]] = {
    "random": _random_parents,
    "path": lambda rng, child: child - 1,
    "star": lambda rng, child: child * 0,
    "caterpillar": lambda rng, child: (child - 1) // 2 * 2,
    "binary": lambda rng, child: (child - 1) // 2,
    "broom": lambda rng, child: np.minimum(child - 1, len(child) // 2),
    "spider": lambda rng, child: np.maximum(child - max(isqrt(len(child)), 2), 0),
    "deep": lambda rng, child: np.maximum(child - uniform(rng, len(child), 1, 3), 0),
}
"""Each gives the parent of every vertex but the first: a lower vertex."""


class _Wish(NamedTuple):
    """The first edges span the vertices that are used, which are the lowest ones."""

    tails: Integers
    heads: Integers
    weights: Integers | None = None


def _band(rng: Random, n: int, m: int, low: int, high: int) -> _Wish:
    """A path, whose further edges skip as little as they can. It has countless routes, too."""
    reach = range(1, min(n, 2 * m // n + 2))
    tails = np.concatenate([np.arange(n - step) for step in reach])
    return _Wish(tails, np.concatenate([np.arange(step, n) for step in reach]))


def _cycle(rng: Random, n: int, m: int, low: int, high: int) -> _Wish:
    return _Wish(np.arange(n), (np.arange(n) + 1) % n)


def _clique(rng: Random, n: int, m: int, low: int, high: int) -> _Wish:
    return _Wish(*np.triu_indices(min(n, isqrt(2 * m) + 2), 1))


def _loops(rng: Random, n: int, m: int, low: int, high: int) -> _Wish:
    """A tree, and then loops, and its edges again in both directions."""
    heads = np.arange(1, min(n, m // 2 + 2))
    tails = _random_parents(rng, heads)
    again, how = uniform(rng, m, 0, len(heads) - 1), uniform(rng, m, 0, 2)
    more_tails = np.where(how == 0, tails[again], heads[again])
    more_heads = np.where(how == 1, tails[again], heads[again])
    return _Wish(np.concatenate([tails, more_tails]), np.concatenate([heads, more_heads]))


def _lattice(rng: Random, n: int, m: int, low: int, high: int, ways: int = 1) -> _Wish:
    """A long, narrow grid with light rungs, on which SPFA often improves in vain."""
    n, side = min(n, m // (1 + ways) + 2), min(isqrt(n) + 1, 10)
    along, rungs = np.arange(side, n), np.flatnonzero(np.arange(n) % side)
    first, rest = rungs[: side - 1], rungs[side - 1 :]
    back = rungs if ways == 2 else rungs[:0]
    heads = np.concatenate([first, along, rest, back - 1])
    weights = np.full(len(heads), low)
    weights[len(first) : len(first) + len(along)] = uniform(rng, len(along), low, high)
    return _Wish(np.concatenate([first - 1, along - side, rest - 1, back]), heads, weights)


def _anti_spfa(rng: Random, n: int, m: int, low: int, high: int) -> _Wish:
    """A light chain, and a worse short cut to each link: every pass improves every vertex."""
    step = low + 1
    chain = np.arange(1, max(2, min(n, m // 2 + 1, high // step + 1)))
    tails = np.concatenate([chain - 1, chain[1:] * 0])
    weights = np.concatenate([np.full(len(chain), low), chain[1:] * step])
    return _Wish(tails, np.concatenate([chain, chain[1:]]), weights)


def _anti_dijkstra(rng: Random, n: int, m: int, low: int, high: int) -> _Wish:
    """Each link of a chain improves a hub, whose many edges are scanned for each stale entry."""
    step = low + 1
    hub = max(1, min(n // 2, m // 3, (high - low) // step))
    chain, leaves = np.arange(hub), np.arange(hub + 1, min(n, m - hub + 2))
    tails = np.concatenate([chain, np.full(len(leaves), hub), chain[:-1]])
    heads = np.concatenate([chain + 1, leaves, np.full(hub - 1, hub)])
    to_hub = low + (hub - chain[:-1]) * step
    return _Wish(tails, heads, np.concatenate([chain * 0 + low, leaves * 0 + high, to_hub]))


_WISHES: dict[str, Callable[[Random, int, int, int, int], _Wish]] = {
    "path": _band,
    "cycle": _cycle,
    "clique": _clique,
    "loops": _loops,
    "lattice": _lattice,
    "anti-spfa": _anti_spfa,
    "anti-dijkstra": _anti_dijkstra,
}
GRAPHS = tuple(dict.fromkeys([*TREES, *_WISHES]))
LABELS = ("ordered", "inner", "shuffled")
"""As they were made; shuffled but for the first and the last vertex; or all shuffled."""


def graph(
    rng: Random, n: int, m: int, kind: GraphKind, shape: str, labels: str, weights: tuple[int, int]
) -> tuple[Integers, Integers, Integers | None]:
    """Tails, heads and, if the shape depends on them, weights. `m` must be possible."""
    used = min(n, 2 * m + 2)  # A huge range of labels is not worth holding.
    low, high = weights
    lightest = min(max(low, 1), high)
    if m == 0 or used < 2 or (shape == "random" and not (kind.connected or kind.acyclic)):
        wish = _Wish(np.arange(0), np.arange(0))
    elif shape in _WISHES and max(-low, lightest) < 2**30:
        make = _WISHES[shape]
        if make is _lattice and kind.directed and not kind.acyclic:
            make = partial(_lattice, ways=2)  # A rung must lead both ways.
        wish = make(rng, used, m, max(lightest, 0), min(max(high, 0), _HEAVIEST))
    else:
        wish = _Wish(TREES.get(shape, _random_parents)(rng, np.arange(1, used)), np.arange(1, used))
    tails, heads, made = _completed(rng, used, m, kind, wish)
    if made is not None:
        made = np.minimum(np.maximum(held(made, low, high), low), high)
    if labels == "ordered" or (not len(wish.tails) and used == n and not kind.acyclic):
        return tails, heads, made
    last = int(max(wish.heads.max(initial=0), 1)) if labels == "inner" else None
    names, moved = _names(rng, n, used, last), order(rng, m)
    tails, heads = names[tails[moved]], names[heads[moved]]
    if not kind.directed:
        flips = uniform(rng, m, 0, 1).astype(bool)
        tails, heads = np.where(flips, heads, tails), np.where(flips, tails, heads)
    return tails, heads, None if made is None else made[moved]


def _names(rng: Random, n: int, used: int, last: int | None) -> Integers:
    if last is None or used < 2:
        return numbers(rng, used, 0, n - 1, "random", distinct=True)
    inner = numbers(rng, used - 2, 1, n - 2, "random", distinct=True)
    ends = held([0, n - 1], 0, n)
    return np.concatenate([ends[:1], inner[: last - 1], ends[1:], inner[last - 1 :]])


def _completed(rng: Random, n: int, m: int, kind: GraphKind, wish: _Wish) -> _Wish:
    tails, heads, weights = wish
    if weights is None:
        weights = np.zeros(len(tails), np.int64)
    edges = np.stack([tails, heads, weights])
    if m and (kind.connected or (kind.acyclic and not kind.directed)):
        spanned = int(heads.max(initial=0))
        rest = np.arange(spanned + 1, n)
        tail = np.stack([rest - 1, rest, np.full(len(rest), _HEAVIEST)])
        edges = np.concatenate([edges[:, :spanned], tail, edges[:, spanned:]], axis=1)
    edges = _allowed(edges, n, kind)
    while (missing := m - edges.shape[1]) > 0:
        if kind.simple and n * n < 8 * m:
            more = np.stack(np.divmod(order(rng, n * n), n))
        else:
            more = uniform(rng, 2 * (missing + missing // 50 + 4), 0, n - 1).reshape(2, -1)
        more = np.concatenate([more, np.full((1, more.shape[1]), _HEAVIEST)])
        edges = _allowed(np.concatenate([edges, more], axis=1), n, kind)
    return _Wish(edges[0, :m], edges[1, :m], None if wish.weights is None else edges[2, :m])


def _allowed(edges: Integers, n: int, kind: GraphKind) -> Integers:
    """Those that the kind allows. Of two that clash, the earlier stays."""
    if not (kind.simple or kind.acyclic):
        return edges
    lower, upper = np.minimum(edges[0], edges[1]), np.maximum(edges[0], edges[1])
    if kind.acyclic:
        edges[0], edges[1] = lower, upper
    keep = lower != upper
    if kind.simple:
        keys = edges[0] * n + edges[1] if kind.directed else lower * n + upper
        ordered = np.sort(keys)
        if len(repeated := ordered[1:][ordered[1:] == ordered[:-1]]):
            nearest = np.minimum(np.searchsorted(repeated, keys), len(repeated) - 1)
            clashing = np.flatnonzero(repeated[nearest] == keys)
            firsts = np.unique(keys[clashing], return_index=True)[1]
            keep[np.delete(clashing, firsts)] = False
    return edges if keep.all() else np.compress(keep, edges, axis=1)
