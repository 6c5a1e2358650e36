"""The reference solver, generation and start-up, beside a C++ BFS and a bare Python."""

import sys
from pathlib import Path

import mazejudge
from common import HERE, MAZEJUDGE, medians, report, run, workspace

GRIDS = 20


def solver() -> None:
    print("Reading and solving a 1000x1000 grid, over the C++ BFS")
    fire = mazejudge.load_problem("fire")
    for family in ("open-room", "corner-to-corner", "snake", "spiral"):
        path = mazejudge.generate(fire, family, family=family)[0].input_path
        actions = {
            "ours": lambda path=path: fire.solve(fire.parse(path.read_bytes())),
            "C++": lambda path=path: run("./bfs", stdin=path),
        }
        assert actions["ours"]() == actions["C++"]().decode().strip()
        seconds = medians(actions, rounds=21)
        times = f"{seconds['ours'] * 1000:.1f} ms, {seconds['C++'] * 1000:.1f} ms"
        report(f"{family} ({times})", seconds["ours"] / seconds["C++"])


def generator() -> None:
    print(f"Generating, validating, answering and writing {GRIDS} random 1000x1000 grids")

    def generate(jobs: int) -> None:
        mazejudge.generate("fire", next(folders), family="random", count=GRIDS, jobs=jobs)

    folders = (f"random-{number}" for number in range(1000))
    generate(1)
    inputs = sorted(Path("random-0").glob("*.in"))
    seconds = medians(
        {
            "one": lambda: generate(1),
            "two": lambda: generate(2),
            "C++": lambda: [run("./bfs", stdin=path) for path in inputs],
        },
        rounds=7,
    )
    times = f"{seconds['one'] / GRIDS * 1000:.1f} ms, {seconds['C++'] / GRIDS * 1000:.1f} ms"
    report(f"one worker over the C++ BFS ({times})", seconds["one"] / seconds["C++"])
    report("one worker over two", seconds["one"] / seconds["two"])
    peaks = []
    for count in (GRIDS, 10 * GRIDS):
        gen = ("gen", "fire", "-o", next(folders), "--family=random", f"--count={count}", "-j1")
        run("time", "-f", "%M", "-o", "peak", MAZEJUDGE, *gen)
        peaks.append(int(Path("peak").read_text()))
    report(f"peak memory for {10 * GRIDS} grids over {GRIDS}", peaks[1] / peaks[0])


def start_up() -> None:
    print('Start-up, over python -c "import click"')
    Path("small.in").write_text(mazejudge.load_problem("fire").samples[0])
    seconds = medians(
        {
            "click": lambda: run(sys.executable, "-c", "import click"),
            "--help": lambda: run(MAZEJUDGE, "--help"),
            "solve": lambda: run(MAZEJUDGE, "solve", "fire", "small.in"),
        },
        rounds=21,
    )
    for name in ("--help", "solve"):
        report(f"{name} ({seconds[name] * 1000:.0f} ms)", seconds[name] / seconds["click"])


if __name__ == "__main__":
    with workspace():
        run("g++", "-O2", HERE / "contestant_bfs.cpp", "-o", "bfs")
        solver()
        generator()
        start_up()
