"""Judging a class on two cores: how busy they are, the judge's memory, and how time grows.

Every submission is correct and distinct, so each is compiled and runs on all 100 tests.
"""

import json
import os
import resource
import sys
import time
from contextlib import redirect_stdout, suppress
from pathlib import Path

import mazejudge
from common import HERE, report, run, timed, workspace
from mazejudge.cli import main
from mazejudge.running.sandbox import Box, Run

SOLUTIONS = Path(mazejudge.load_problem("falling-walls").solutions or "", "accepted")
CPP, PYTHON, JAVA = (
    HERE / "contestant_walls.cpp",
    SOLUTIONS / "simulation.py",
    SOLUTIONS / "layers.java",
)
MIXED = [CPP] * 20 + [PYTHON] * 4 + [JAVA]


def judge_class(folder: str) -> None:
    """In a process of its own. The launcher reports the CPU time of each run and compilation."""
    used, finish = [], Box.finish

    def counted(box: Box) -> Run:
        result = finish(box)
        used.append(result.cpu_seconds)
        return result

    Box.finish = counted
    started = time.perf_counter()
    with open("out.json", "w") as out, redirect_stdout(out), suppress(SystemExit):
        main(["judge", "falling-walls", folder, "--tests", "tests", "-j2", "--json"])
    seconds = time.perf_counter() - started
    mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    assert {
        each["verdict"] for each in json.loads(Path("out.json").read_text())["submissions"]
    } == {"AC"}
    print(json.dumps([seconds, sum(used), mib]))


def measure(folder: str, sources: list[Path], count: int) -> float:
    for number in range(count):
        source = sources[number % len(sources)]
        comment = "#" if source.suffix == ".py" else "//"
        path = Path(folder, f"{number:03}", source.name)
        path.parent.mkdir(parents=True)
        path.write_text(f"{source.read_text()}{comment} {folder} {number}\n")
    seconds, cpu_seconds, mib = json.loads(run(sys.executable, __file__, folder))
    print(f"{count} submissions, {folder}: {seconds:.1f} s")
    report("share of two cores in submissions and compilers", cpu_seconds / 2 / seconds)
    report("the judge's peak memory, MiB", mib)
    return seconds / count


if __name__ == "__main__" and sys.argv[1:]:
    judge_class(sys.argv[1])
elif __name__ == "__main__":
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    with workspace():
        mazejudge.generate("falling-walls", "tests", family="random", count=100, size=20)
        few, many = measure("mixed-50", MIXED, 50), measure("mixed-500", MIXED, 500)
        report("time a submission, 500 over 50", many / few)
        again = timed(lambda: run(sys.executable, __file__, "mixed-500"))
        report(
            f"the first run over the same 500 from the store ({again:.1f} s)",
            many * 500 / again,
        )
        # The worst case: it compiles in a moment, and a test takes it half a millisecond.
        measure("light-50", [SOLUTIONS / "timed_states.cpp"], 50)
