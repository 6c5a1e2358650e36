"""The demo: the real commands, on a problem's own Python solutions."""

import shutil
from contextlib import chdir
from typing import Any

from rich.console import Console

from mazejudge.api.judge import judge
from mazejudge.api.problems import generate
from mazejudge.api.stress import stress
from mazejudge.base.errors import JudgeError
from mazejudge.base.temporary import temporary_folder
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.loading.loader import load
from mazejudge.model.problem import Problem
from mazejudge.model.solution import Solution
from mazejudge.model.verdict import Verdict
from mazejudge.reports.judgement import print_judgement
from mazejudge.reports.progress_line import progress_line
from mazejudge.reports.stress import print_stress
from mazejudge.reports.terminal import make_console
from mazejudge.running.isolation import choose_layers

_ROLES = {"right.py": Verdict.AC, "wrong.py": Verdict.WA, "slow.py": Verdict.TLE}


def run_demo(name: str, sandbox: bool, jobs: int | None) -> None:
    """Raises `JudgeError` if a solution does not get the verdict that it was written for."""
    console, loaded = make_console(), load(name)
    problem, solutions = loaded.require_problem(), _solutions(loaded)
    try:
        choose_layers(sandbox)
    except JudgeError as refusal:
        console.print(f"{refusal}\nThe demo runs only its own solutions, so it goes on.")
        sandbox = False
    console.print(f"{problem.title or name}, with three solutions:", style="bold")
    with temporary_folder() as folder, chdir(folder):
        for file, solution in solutions.items():
            shutil.copyfile(solution.path, file)
            console.print(f"{file:9} {solution.description}")
        _judge(console, name, problem, solutions, sandbox, jobs)
        replay = _announce(console, f"stress {name} wrong.py --seed 1")
        with progress_line(only_in_terminal=True) as progress:
            found = stress(
                loaded, "wrong.py", seed=1, jobs=jobs, sandbox=sandbox, progress=progress
            )
        print_stress(console, problem, found, replay)
    if found.failure is None:
        raise JudgeError("the demo's stress run found nothing: try mazejudge doctor")
    console.print(f"\nNow try your own: mazejudge judge {name} sol.py", style="bold")


def _solutions(loaded: LoadedProblem) -> dict[str, Solution]:
    own = [each for each in loaded.solutions if each.path.suffix == ".py"]
    return {
        file: next(each for each in own if verdict in each.verdicts)
        for file, verdict in _ROLES.items()
    }


def _judge(
    console: Console,
    name: str,
    problem: Problem[Any],
    solutions: dict[str, Solution],
    sandbox: bool,
    jobs: int | None,
) -> None:
    _announce(console, f"gen {name} -o tests")
    with progress_line(only_in_terminal=True) as progress:
        cases = generate(problem, "tests", jobs=jobs, sandbox=sandbox, progress=progress)
    console.print(f"Wrote {len(cases)} cases of {name} and manifest.json to tests")
    _announce(console, f"judge {name} {' '.join(solutions)} --tests tests --brief")
    with progress_line(only_in_terminal=True) as progress:
        judgement = judge(
            problem, solutions, tests="tests", jobs=jobs, sandbox=sandbox, progress=progress
        )
    print_judgement(console, problem, judgement, brief=True)
    for result in judgement.submissions:
        if result.verdict not in solutions[result.path].verdicts:
            raise JudgeError(f"the demo's {result.path} got {result.verdict}: try mazejudge doctor")


def _announce(console: Console, command: str) -> str:
    console.print(f"\n$ mazejudge {command}", style="bold cyan")
    return f"mazejudge {command}"
