import heapq
from collections import deque
from itertools import product
from random import Random

import pytest

from mazejudge import Reader, UsageError, shapes
from mazejudge.model.edges import GraphKind, possible_edges
from mazejudge.shapes.graphs import GRAPHS
from mazejudge.shapes.numbers import ARRAYS, RANGES
from mazejudge.shapes.words import WORDS


@pytest.mark.parametrize("shape", GRAPHS)
def test_every_graph_is_of_the_kind_that_was_asked_for(shape):
    rng = Random(shape)
    for flags, n in product(product((False, True), repeat=4), (1, 2, 3, 7, 24)):
        kind = GraphKind(*flags)
        least, most = possible_edges(n, kind)
        m = rng.choice((least, rng.randint(least, min(most, 60)), min(most, 60)))
        options = kind._asdict()
        edges = shapes.graph(rng, n, m, shape, weights=(0, 50), relabel=m % 2 == 0, **options)
        reader = Reader("".join(f"{u} {v} {w}\n" for u, v, w in edges))
        assert reader.graph(n, m, W=(0, 50), **options) == edges


@pytest.mark.parametrize("shape", ARRAYS)
def test_every_array_is_within_its_bounds(shape):
    bounds = [(1, 40), (-50, -3), (-(10**18), 10**18), (0, 10**30), (1, 10**9)]
    for (low, high), count, distinct in product(bounds, (1, 5, 40), (False, True)):
        values = shapes.array(Random(count), count, low, high, shape, distinct=distinct)
        assert len(set(values) if distinct else values) == count
        assert all(type(value) is int and low <= value <= high for value in values)


def test_words_and_intervals():
    for shape, length in product(WORDS, (0, 1, 9)):
        word = shapes.word(Random(0), length, "ab", shape)
        assert (len(word), word.strip("ab")) == (length, "")
    assert shapes.word(Random(0), 8, "ab", "thue-morse") in ("abbabaab", "baababba")
    for shape in RANGES:
        assert all(3 <= a <= b <= 9 for a, b in shapes.intervals(Random(0), 30, 3, 9, shape))
    assert shapes.tree(Random(0), 4, "path", relabel=False) == [(1, 2), (2, 3), (3, 4)]
    assert shapes.permutation(Random(0), 4, "descending") != [1, 2, 3, 4]


def leaving(shape):
    edges = [[] for _ in range(601)]
    for u, v, w in shapes.graph(Random(0), 600, 1200, shape, weights=(1, 10**9), directed=True):
        edges[u].append((v, w))
    return edges


def scans(edges, queue, put, take, puts_again):
    distance, count = {1: 0}, 0
    while queue:
        u = take(queue)[1]
        for v, w in edges[u]:
            count += 1
            if distance[u] + w < distance.get(v, 10**18):
                distance[v] = distance[u] + w
                if puts_again or (0, v) not in queue:
                    put(queue, (distance[v] * puts_again, v))
    return count


def test_the_killers_of_shortest_paths_make_them_quadratic():
    def dijkstra(shape):
        return scans(leaving(shape), [(0, 1)], heapq.heappush, heapq.heappop, True)

    def spfa(shape):
        return scans(leaving(shape), deque([(0, 1)]), deque.append, deque.popleft, False)

    assert dijkstra("anti-dijkstra") > 40 * dijkstra("random")
    assert spfa("anti-spfa") > 20 * spfa("random")


def test_what_cannot_be_made_is_refused():
    with pytest.raises(UsageError, match="3 vertices has 0 to 3 edges, not 4"):
        shapes.graph(Random(0), 3, 4)
    with pytest.raises(UsageError, match="no 3 distinct values from 1 to 2"):
        shapes.array(Random(0), 3, 1, 2, distinct=True)
    with pytest.raises(UsageError, match="Did you mean caterpillar?"):
        shapes.tree(Random(0), 3, "caterpilar")
