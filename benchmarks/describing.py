"""Drawing and validating large inputs from `read`, beside a generator and a validator in testlib.

Usage: describing.py FOLDER, where FOLDER holds your copy of testlib.h.
"""

import resource
import statistics
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import mazejudge
from common import HERE, report, run, workspace

ROUNDS = 5


def array(reader: mazejudge.Reader) -> object:
    (n,) = reader.integers(N=(1, 1_000_000))
    return reader.array(n, A=(1, 10**9))


def graph(reader: mazejudge.Reader, **kind: bool) -> object:
    n, m = reader.integers(N=(2, 100_000), M=(1, 200_000))
    return n, reader.graph(n, m, W=(1, 10**9), **kind)


KINDS = {
    "graph": ("a simple, connected graph of 200,000 edges", partial(graph, connected=True)),
    "multigraph": ("any 200,000 weighted edges", partial(graph, simple=False)),
    "array": ("an array of a million integers", array),
}


def cpu_seconds(action: Callable[[], object]) -> float:
    def used() -> float:
        both = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return sum(each.ru_utime + each.ru_stime for each in both)

    before = used()
    action()
    return used() - before


def compare(kind: str, title: str, read: Callable[[mazejudge.Reader], object]) -> None:
    limits = {"time_limit_seconds": 1, "memory_limit_mib": 256}
    problem = mazejudge.load_problem(mazejudge.Problem(name=kind, read=read, solve=str, **limits))
    family, ours, theirs = problem.family("random"), Path("ours.in"), Path("theirs.in")

    def validate(path: Path) -> None:
        assert not problem.inspect(path.read_bytes())[1]

    actions = [
        lambda: ours.write_text(family.make(Random(1), family.max_size)),
        partial(validate, ours),
        lambda: run("sh", "-c", f"exec ./generator {kind} 1 >{theirs}"),
        partial(run, "./validator", kind, stdin=theirs),
    ]
    rounds = [[cpu_seconds(action) for action in actions] for _ in range(ROUNDS + 1)][1:]
    validate(theirs)
    run("./validator", kind, stdin=ours)
    assert len(ours.read_bytes().split()) == len(theirs.read_bytes().split())
    draw, check, their_draw, their_check = map(statistics.median, zip(*rounds, strict=True))
    print(f"Over testlib, in CPU time: {title}")
    for what, own, other in (
        ("generate and validate", draw + check, their_draw + their_check),
        ("validate alone", check, their_check),
    ):
        report(f"{what} ({own * 1000:.0f} ms, {other * 1000:.0f} ms)", own / other)


def main() -> None:
    folder = Path(sys.argv[1]).resolve() if len(sys.argv) == 2 else None
    if not (folder and (folder / "testlib.h").is_file()):
        sys.exit(__doc__)
    with workspace():
        for name in ("generator", "validator"):
            run(
                "g++",
                "-O2",
                "-std=c++17",
                "-I",
                folder,
                HERE / f"describing_{name}.cpp",
                "-o",
                name,
            )
        for kind, (title, read) in KINDS.items():
            compare(kind, title, read)


if __name__ == "__main__":
    main()
