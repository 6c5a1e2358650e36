"""The demo: the real commands, on the installed problems' own Python solutions."""

import shutil
import tempfile
from contextlib import chdir
from typing import Any

from rich.console import Console

from mazejudge.api.judge import judge
from mazejudge.api.problems import generate
from mazejudge.api.stress import stress
from mazejudge.base.errors import JudgeError
from mazejudge.loading.loader import load
from mazejudge.loading.registry import installed_problems
from mazejudge.model.problem import Problem
from mazejudge.model.solution import Solution
from mazejudge.model.verdict import Verdict
from mazejudge.reports.judgement import print_judgement
from mazejudge.reports.progress_line import progress_line
from mazejudge.reports.stress import print_stress
from mazejudge.reports.terminal import make_console
from mazejudge.running.isolation import choose_layers

_ROLES = {"right.py": Verdict.AC, "wrong.py": Verdict.WA, "slow.py": Verdict.TLE}


def run_demo(sandbox: bool, jobs: int | None) -> None:
    """Raises `JudgeError` if a solution does not get the verdict that it was written for."""
    console = make_console()
    try:
        choose_layers(sandbox)
    except JudgeError as refusal:
        console.print(f"{refusal}\nThe demo runs only its own solutions, so it goes on.")
        sandbox = False
    for problem, _ in installed_problems():
        solutions = [each for each in load(problem).solutions if each.path.suffix == ".py"]
        cast = {
            name: next((each for each in solutions if verdict in each.verdicts), None)
            for name, verdict in _ROLES.items()
        }
        chosen = {name: solution for name, solution in cast.items() if solution}
        if chosen.keys() == _ROLES.keys():
            with tempfile.TemporaryDirectory(prefix="mazejudge-demo-") as folder, chdir(folder):
                _show(console, problem, chosen, sandbox, jobs)
    console.print("\nNow try your own: mazejudge judge PROBLEM sol.py", style="bold")


def _show(
    console: Console,
    problem: Problem[Any],
    cast: dict[str, Solution],
    sandbox: bool,
    jobs: int | None,
) -> None:
    def announce(command: str) -> str:
        console.print(f"\n$ mazejudge {command}", style="bold cyan")
        return f"mazejudge {command}"

    console.rule(problem.title or problem.name, characters="=")
    for name, solution in cast.items():
        shutil.copyfile(solution.path, name)
        console.print(f"{name:9} {solution.description}")

    announce(f"gen {problem.name} -o tests")
    with progress_line() as progress:
        cases = generate(problem, "tests", jobs=jobs, progress=progress)
    console.print(f"Wrote {len(cases)} cases of {len({case.family for case in cases})} families.")

    announce(f"judge {problem.name} {' '.join(cast)} --tests tests")
    with progress_line() as progress:
        judgement = judge(
            problem, cast, tests="tests", jobs=jobs, sandbox=sandbox, progress=progress
        )
    print_judgement(console, problem, judgement)
    for result in judgement.submissions:
        if result.verdict not in cast[result.path].verdicts:
            raise JudgeError(f"the demo's {result.path} got {result.verdict}: try mazejudge doctor")

    replay = announce(f"stress {problem.name} wrong.py --seed 1")
    with progress_line() as progress:
        found = stress(problem, "wrong.py", seed=1, jobs=jobs, sandbox=sandbox, progress=progress)
    print_stress(console, problem, found, replay)
    if found.failure is None:
        raise JudgeError("the demo's stress run found nothing: try mazejudge doctor")
    console.print()
