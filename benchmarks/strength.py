"""How much of the catalogue, the mutants and the goals each kind of set catches.

strength.py PROBLEM [DIR...]   the samples, 100 uniform random cases, each DIR, the standard set
strength.py PROBLEM --holdout  harden the samples with half the catalogue, judge the other half
strength.py PROBLEM --margins  judge the slow solutions with both limits doubled
"""

import shutil
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

import mazejudge
from common import workspace
from mazejudge.loading.loader import load

HOLDOUT_SECONDS = 60


def uniform_input(problem_name: str, rng: Random) -> str:
    """What a hurried setter writes: sides up to 100, and every cell, drawn evenly."""
    if problem_name == "fire":
        height, width = rng.randint(1, 100), rng.randint(1, 100)
        cells, header = rng.choices("#.F", k=height * width), f"{height} {width}\n"
        cells[rng.randrange(len(cells))] = "J"
    else:
        cells, header, width = rng.choices("#.", k=64), "", 8
        cells[56] = "."
    return header + "".join(
        "".join(cells[i : i + width]) + "\n" for i in range(0, len(cells), width)
    )


def write_inputs(folder: str, texts: list[str]) -> str:
    Path(folder).mkdir()
    for number, text in enumerate(texts, 1):
        Path(folder, f"{number}.in").write_text(text)
    return folder


def shares(problem: mazejudge.Problem[Any], folders: list[Path]) -> None:
    rng = Random(0)
    uniform = write_inputs("uniform", [uniform_input(problem.name, rng) for _ in range(100)])
    for tests in ("samples", uniform, *folders, None):
        result = mazejudge.audit(problem, tests=tests, seconds=0)
        print(
            f"{Path(tests or 'standard').name:16} catalogue {result.catalogue_rejected}/"
            f"{result.catalogue}, mutants {result.killed}/{result.mutants}, "
            f"goals {result.goals - len(result.missed_goals)}/{result.goals}",
            flush=True,
        )


def holdout(problem: mazejudge.Problem[Any]) -> None:
    """No mutants and no goals take part, so all that is learnt comes from the half."""
    wrong = [each for each in load(problem).solutions if not each.is_correct]
    for each in wrong[::2]:
        Path("half", each.name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(each.path, Path("half", each.name))
    half = replace(problem, solutions=Path("half").resolve(), coverage=None, standard_set=())
    mazejudge.audit(half, tests="samples", harden=True, output="hard", seconds=HOLDOUT_SECONDS)
    for tests in ("samples", "hard"):
        results = mazejudge.judge(problem, [each.path for each in wrong[1::2]], tests=tests)
        passed = [Path(each.path).name for each in results.submissions if each.verdict == "AC"]
        rejected = len(results.submissions) - len(passed)
        print(f"{tests}: {results.case_count} cases reject {rejected}, and accept {passed}")


def margins(problem: mazejudge.Problem[Any]) -> None:
    slow = [each.path for each in load(problem).solutions if "TLE" in each.verdicts]
    for path in slow:
        (usual,) = mazejudge.judge(problem, path, tests="samples", time_scale=2).submissions
        doubled = {
            "time_limit": usual.time_limit_seconds,
            "memory_limit": 2 * usual.memory_limit_mib,
        }
        (result,) = mazejudge.judge(problem, path, **doubled).submissions
        print(f"{path.name:32} {result.verdict} {result.message}", flush=True)


if __name__ == "__main__":
    chosen, extras = mazejudge.load_problem(sys.argv[1]), sys.argv[2:]
    given = [Path(each).resolve() for each in extras]
    with workspace():
        write_inputs("samples", list(chosen.samples))
        if extras == ["--holdout"]:
            holdout(chosen)
        elif extras == ["--margins"]:
            margins(chosen)
        else:
            shares(chosen, given)
