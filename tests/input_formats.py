"""`read` functions of many kinds, with bounds small enough for quick tests."""

from math import gcd

import mazejudge


def problem_of(read, **fields):
    fields = {"name": "p", "time_limit_seconds": 1, "memory_limit_mib": 256, "solve": str} | fields
    return mazejudge.load_problem(mazejudge.Problem(read=read, **fields))


def cases(reader):
    (count,) = reader.integers(T=(1, 100))
    reader.total(N=500)
    for _ in range(count):
        n, _ = reader.integers(N=(1, 500), K=(1, "N"))
        reader.array(n, A=(-(10**9), 10**9))


def roads(reader):
    n, m = reader.integers(N=(2, 200), M=(1, 400))
    reader.graph(n, m, W=(1, 10**9), connected=True)


def many_graphs(reader):
    (count,) = reader.integers(T=(1, 40))
    reader.total(N=200, M=300)
    for _ in range(count):
        reader.graph(*reader.integers(N=(2, 200), M=(1, 300)), connected=True)


def tree_queries(reader):
    n, q = reader.integers(N=(1, 200), Q=(1, 200))
    reader.array(n, C=(0, 9))
    reader.tree(n)
    for _ in range(q):
        reader.one_of({"T": (1, 1), "X": (0, 9)}, {"T": (2, 2), "L": (1, n), "R": ("L", n)})


def huge_scalars(reader):
    a, b = reader.integers(A=(1, 10**30), B=(1, 10**18))
    if a < b:
        reader.fail("A must be at least B")


def maze(reader):
    height, width = reader.integers(R=(2, 1000), C=(2, 1000))
    if height * width > 3000:
        reader.fail("too many cells")
    if reader.grid(height, width, cells="#.S", exactly_one="S")[-1][-1] != ".":
        reader.fail("the last cell must be free", column=width)


def checked_tree(reader):
    (n,) = reader.integers(N=(2, 100))
    parts = list(range(n + 1))
    for _ in range(n - 1):
        one, other = (parts[end] for end in reader.integers(U=(1, n), V=(1, n)))
        if one == other:
            reader.fail("a cycle")
        parts = [one if part == other else part for part in parts]


def checked_total(reader):
    (count,) = reader.integers(T=(1, 50))
    total = 0
    for _ in range(count):
        (n,) = reader.integers(N=(2, 400))
        if n % 2:
            reader.fail("N must be even")
        total += len(reader.word(n, "abc"))
    if total > 400:
        reader.fail("too long in all")


def stack(reader):
    (count,) = reader.integers(Q=(1, 200))
    depth = 0
    for _ in range(count):
        kind, *_ = reader.one_of({"OP": {"push"}, "X": (1, 100)}, {"OP": {"pop"}})
        depth += 1 if kind == "push" else -1
        if depth < 0:
            reader.fail("the stack is empty")


def coprime_pairs(reader):
    (count,) = reader.integers(N=(1, 200))
    for _ in range(count):
        if gcd(*reader.integers(A=(1, 10**9), B=(1, 10**9))) > 1:
            reader.fail("a common factor")


def until_zero(reader):
    while n := reader.integers(N=(0, 100))[0]:
        reader.permutation(n)


def until_the_end(reader):
    reader.line("[A-Z][a-z]{0,9} [0-9]{2}:[0-9]{2}")
    while not reader.at_end():
        reader.fields(X=(-1, 1, 3), NAME="[a-z]{1,10}", Y=("X", 5))


def lists(reader):
    (k,) = reader.integers(K=(0, 7))
    reader.array(2**k, A=(0, 1000), distinct=True, sorted=True)
    n, m = reader.integers(N=(1, 30), M=(1, 30))
    reader.matrix(n, m, B=(-1, 1))
    reader.parents(n)
    for _ in range(m):
        reader.counted(D=(0, n), V=(1, n), distinct=True)


ALL = [
    cases,
    roads,
    many_graphs,
    tree_queries,
    huge_scalars,
    maze,
    checked_tree,
    checked_total,
    stack,
    coprime_pairs,
    until_zero,
    until_the_end,
    lists,
]
