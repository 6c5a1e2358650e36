"""Grading a class on three problems: memory, how time grows, and what a late submission costs.

Each student's three programs are distinct and run on eight tests each. They are shell scripts,
which cost so little that the judge's own work shows. Every run writes the grade book and all pages.
"""

import json
import resource
import sys
import time
import zipfile
from contextlib import redirect_stdout
from pathlib import Path

from common import report, run, workspace
from mazejudge.cli import main

OPERATORS = {"A": "+", "B": "-", "C": "*"}
TESTS = 8


def grade_class(name: str) -> None:
    """In a process of its own, so that its peak memory is this run's."""
    reports = ["--csv", f"{name}.csv", "--html", f"{name}.html", "--pages", f"{name}-pages"]
    started = time.perf_counter()
    with open("out.json", "w") as out, redirect_stdout(out):
        main(["grade", "problems", f"{name}.zip", "--json", *reports], standalone_mode=False)
    seconds = time.perf_counter() - started
    mib = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    people = json.loads(Path("out.json").read_text())["contestants"]
    results = [result for person in people for result in person["results"].values()]
    assert {result["verdict"] for result in results} == {"AC", "WA"}
    print(json.dumps([seconds, mib, sum(not result["reused"] for result in results)]))


def write_problems() -> None:
    for problem, operator in OPERATORS.items():
        folder = Path("problems", problem)
        folder.mkdir(parents=True)
        (folder / "tests.toml").write_text('samples = ["1"]\n')
        for number in range(1, TESTS + 1):
            answer = {"+": number + 3, "-": number - 3, "*": number * 3}[operator]
            (folder / f"{number}.in").write_text(f"{number} 3\n")
            (folder / f"{number}.out").write_text(f"{answer}\n")


def measure(name: str, students: int, late: int | None = None) -> tuple[float, float, int]:
    """Every third student is wrong. The `late` one has handed in problem A again."""
    with zipfile.ZipFile(f"{name}.zip", "w") as archive:
        for student in range(students):
            for problem, operator in OPERATORS.items():
                mark = f"{name} {student}" + " again" * (student == late and problem == "A")
                second = "b" if student % 3 else "a"
                source = f"read a b; echo $((a {operator} {second})) # {mark}\n"
                folder = f"Student {student}_{1000 + student}_assignsubmission_file"
                archive.writestr(f"{folder}/{problem}.sh", source)
    seconds, mib, judged = json.loads(run(sys.executable, __file__, name))
    print(f"{students} students: {seconds:.1f} s, {judged} of {3 * students} submissions judged")
    return seconds, mib, judged


if __name__ == "__main__" and sys.argv[1:]:
    grade_class(sys.argv[1])
elif __name__ == "__main__":
    with workspace():
        write_problems()
        few, _, _ = measure("few", 30)
        many, mib, _ = measure("many", 300)
        report("the judge's peak memory with 300 students, MiB", mib)
        report("time a student, 300 over 30", (many / 300) / (few / 30))
        again, _, judged = measure("many", 300, late=7)
        report("submissions judged after one late submission", judged)
        report("the first run over that one", many / again)
