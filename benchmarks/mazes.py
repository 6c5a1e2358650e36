"""The maze kit: its search beside each problem's C++ solution, and the time to make each set."""

from functools import partial
from pathlib import Path

import mazejudge
from common import MAZEJUDGE, medians, report, run, timed, workspace

NUMBERS = ("2178", "7576", "7569", "2206", "14442", "1600", "1194", "1261", "3055", "5427")
LARGE_CASES = 20


def compare(number: str) -> None:
    problem = mazejudge.load_problem(number)
    making = timed(partial(run, MAZEJUDGE, "gen", number, "-o", number, "-j2"))
    run("g++", "-O2", next(Path(problem.solutions).glob("accepted/*.cpp")), "-o", "solution")
    times = []
    for path in sorted(Path(number).glob("*.in"))[-LARGE_CASES:]:
        actions = {
            "ours": lambda path=path: problem.solve(problem.parse(path.read_bytes())),
            "C++": partial(run, "./solution", stdin=path),
        }
        assert actions["ours"]() == actions["C++"]().decode().strip()
        seconds = medians(actions, rounds=3)
        times.append((seconds["ours"], seconds["C++"]))
    ours, theirs = map(sum, zip(*times, strict=True))
    worst = max(a / b for a, b in times)
    report(
        f"{number} ({ours:.2f} s, {theirs:.2f} s; worst {worst:.2f}; set {making:.1f} s)",
        ours / theirs,
    )


if __name__ == "__main__":
    print("Reading, validating and solving the 20 large cases, over the C++ solution's process")
    with workspace():
        for each in NUMBERS:
            compare(each)
