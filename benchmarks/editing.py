"""The contestant's loop: an edited `bits/stdc++.h` solution, and a class of them, beside g++."""

import itertools
import os
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import MAZEJUDGE, medians, report, run, timed, workspace

CLASS_SIZE = 50
SAMPLES = {"1": ("5\n3 1 3 2 3\n", "3 3\n"), "2": ("2\n7 4\n", "4 1\n")}
SOURCE = """#include <bits/stdc++.h>
using namespace std;

// The commonest number, and how often it comes. Edit EDIT.
int main() {
    int n;
    cin >> n;
    vector<long long> numbers(n);
    for (auto &each : numbers) cin >> each;
    sort(numbers.begin(), numbers.end());
    map<long long, int> counts;
    pair<long long, int> best{EDIT, 0};
    for (auto each : numbers)
        if (++counts[each] > best.second) best = {each, counts[each]};
    cout << best.first << " " << best.second << endl;
}
"""
_edits = itertools.count()


def edited(path: str) -> str:
    """A source that no cache has seen."""
    Path(path).write_text(SOURCE.replace("EDIT", str(next(_edits))))
    return path


def judge_an_edit() -> None:
    run(MAZEJUDGE, "judge", "samples", edited("sol.cpp"))


def compile_an_edit() -> None:
    run("g++", "-O2", edited("sol.cpp"), "-o", "plain")


def empty_the_cache() -> None:
    os.environ["MAZEJUDGE_CACHE_DIR"] = os.path.abspath(f"cache-{next(_edits)}")


def first_verdict() -> float:
    """It then waits for the header, whose making would slow what is timed next."""
    empty_the_cache()
    seconds = timed(judge_an_edit)
    while not any(Path(os.environ["MAZEJUDGE_CACHE_DIR"]).glob("headers/*/header.gch")):
        time.sleep(0.1)
    return seconds


def one_solution() -> None:
    print("An edited solution on two samples, over a plain g++ -O2 compile")
    first = statistics.median(first_verdict() / timed(compile_an_edit) for _ in range(3))
    seconds = medians({"judge": judge_an_edit, "g++": compile_an_edit}, rounds=9)
    report("the first verdict, with an empty cache", first)
    report(
        f"each later one ({seconds['judge']:.2f} s, {seconds['g++']:.2f} s)",
        seconds["judge"] / seconds["g++"],
    )


def compile_and_run(source: str) -> None:
    run("g++", "-O2", source, "-o", program := f"./{Path(source).stem}.bin")
    for name, (_, answer) in SAMPLES.items():
        assert run(program, stdin=Path(f"samples/{name}.in")).decode() == answer


def new_class() -> list[str]:
    Path("class").mkdir(exist_ok=True)
    return [edited(f"class/student{n}.cpp") for n in range(CLASS_SIZE)]


def judge_a_class() -> None:
    new_class()
    run(MAZEJUDGE, "judge", "samples", "class")


def a_class() -> None:
    cores = len(os.sched_getaffinity(0))
    print(f"A class of {CLASS_SIZE}, over a loop on {cores} cores")
    rounds = []
    for _ in range(3):
        empty_the_cache()
        first, later = timed(judge_a_class), timed(judge_a_class)
        with ThreadPoolExecutor(cores) as pool:
            rounds.append(
                (first, later, timed(lambda: list(pool.map(compile_and_run, new_class()))))
            )
    first, later, loop = map(statistics.median, zip(*rounds, strict=True))
    report(f"the first class, with an empty cache ({first:.1f} s, {loop:.1f} s)", first / loop)
    report(f"each later one ({later:.1f} s)", later / loop)


if __name__ == "__main__":
    with workspace():
        os.environ.pop("MAZEJUDGE_PRECOMPILE", None)
        Path("samples").mkdir()
        for name, texts in SAMPLES.items():
            for suffix, text in zip((".in", ".out"), texts, strict=True):
                Path("samples", name + suffix).write_text(text)
        one_solution()
        a_class()
