import sys
from random import Random

import pytest

from mazejudge import InvalidInput, Reader, UsageError, shapes
from mazejudge.model.reader import proper_text, read_whole


def query(reader):
    return reader.one_of({"T": (1, 1), "X": (0, 9)}, {"T": (2, 2), "L": (1, 5), "R": ("L", 5)})


def with_total(reader):
    reader.total(N=5)
    return reader.rows(3, N=(1, 5))


def spaced(reader):
    return reader.grid(1, 3, cells="01#", exactly_one="1", spaced=True, spelling={"#": "-1"})


@pytest.mark.parametrize(
    ("read", "text", "value"),
    [
        (lambda r: r.integers(N=(1, 9), K=(1, "N-1")), "3 2\n", [3, 2]),
        (lambda r: r.fields(A={"+"}, X=(0, 1, 2), S="[a-z]+"), "+ 0.50 ab\n", ["+", 0.5, "ab"]),
        (query, "2 3 3\n", [2, 3, 3]),
        (lambda r: r.counted(K=(0, 3), A=(1, 9)), "2 4 5\n", [4, 5]),
        (lambda r: r.array(2, sorted=(1, 9)), "2 1\n", [2, 1]),
        (lambda r: r.matrix(2, 2, A=(-1, 1)), "1 -1\n0 0\n", [[1, -1], [0, 0]]),
        (lambda r: r.tree(3, first=0, W=(1, 9)), "0 1 5\n2 1 6\n", [(0, 1, 5), (2, 1, 6)]),
        (lambda r: r.graph(2, 2, directed=True), "1 2\n2 1\n", [(1, 2), (2, 1)]),
        (lambda r: (r.word(0, "a"), r.word((1, 3), "ab")), "\nab\n", ("", "ab")),
        (spaced, "-1 1 0\n", ("#10",)),
    ],
)
def test_values_are_read_in_any_form(read, text, value):
    reader = Reader(text)
    assert (read_whole(read, reader), reader.form_faults) == (value, [])
    reader = Reader(text.replace(" ", "\t ").replace("b\n", "b \r\n") + "\n")
    assert read_whole(read, reader) == value
    assert reader.form_faults
    assert proper_text(reader) == text


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (query, "2 3 2\n", "1:5: expected R, an integer from 3 to 5, found '2'"),
        (query, "3 1\n", "1:1: expected T, an integer from 1 to 1, or T, an integer from 2 to 2"),
        (with_total, "2\n4\n1\n", "2:1: expected the sum of N to be at most 5, found 6"),
        (lambda r: r.fields(X=(0, 1, 2)), "0.125\n", "1:1: expected X, a number from 0 to 1 with"),
        (lambda r: r.permutation(3), "1 3 1\n", "1:5: expected distinct values of the permutation"),
        (lambda r: r.array(2, A=(1, 9), sorted=True), "2 1\n", "1:3: expected A sorted, found 1"),
        (lambda r: r.parents(4), "1 3 2\n", "1:3: expected the parent of 3 to be below it"),
        (lambda r: r.rows(2, L=(1, 5), R=("L", 5)), "1 2\n3 2\n", "2:3: expected R, an integer"),
        (lambda r: r.matrix(2, 2, A=(0, 9)), "1 2 3\n4\n", "1:5: expected 2 values of A, found 3"),
        (lambda r: r.tree(4), "1 2\n2 3\n3 1\n", "3:1: expected no cycle, found that the edge 3 1"),
        (lambda r: r.graph(3, 2), "1 2\n2 1\n", "2:1: expected each edge once, found 2 1 again"),
        (lambda r: r.graph(3, 1), "2 2\n", "1:1: expected two different vertices"),
        (lambda r: r.graph(3, 1, connected=True), "1 2\n", "found no path between 1 and 3"),
        (lambda r: r.graph(3, 3, directed=True, acyclic=True), "1 2\n2 3\n3 2\n", "lies on one"),
        (lambda r: r.word(3, "ab"), "abc\n", "1:3: expected one of 'a', 'b', found 'c'"),
        (lambda r: r.word(3, "ab"), "ab\n", "1:3: expected 3 letters, found 2"),
        (spaced, "# 1 0\n", "1:1: expected one of '0', '1', '-1', found '#'"),
        (spaced, "1 1 0\n", "1:3: expected exactly one '1', found a second"),
    ],
)
def test_a_broken_rule_is_located(read, text, message):
    with pytest.raises(InvalidInput) as error:
        read(Reader(text))
    assert message in str(error.value)


def test_mistakes_in_read_are_not_the_inputs_fault():
    with pytest.raises(UsageError, match="the bound 'M' of K names no number") as error:
        Reader("1\n").integers(K=(1, "M"))
    assert not isinstance(error.value, InvalidInput)


@pytest.mark.parametrize(
    ("last", "cause"),
    [("{0} {1}", "each edge once"), ("7 7", "a loop"), ("0 1", "from 1 to"), ("{2} {3}", "cycle")],
)
def test_the_fast_path_misses_no_fault_of_a_large_tree(last, cause):
    n = 21_000
    edges = shapes.tree(Random(0), n, "path", relabel=False)
    lines = [f"{u} {v}\n" for u, v in edges]
    lines[-1] = last.format(*edges[5][::-1], 1, 3) + "\n"
    with pytest.raises(InvalidInput, match=f":{n - 1}:1: .*{cause}"):
        Reader("".join(lines)).tree(n)


def test_large_inputs_need_only_the_standard_library(monkeypatch):
    """As in an exported validator."""
    edges = shapes.tree(Random(0), 21_000)
    text = "".join(f"{u} {v}\n" for u, v in edges)
    for name in ("numpy", "msgspec"):
        monkeypatch.setitem(sys.modules, name, None)
    assert Reader(text).tree(21_000) == edges
