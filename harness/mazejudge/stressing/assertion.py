"""Stress testing as one assertion, for pytest or any other test runner."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from mazejudge.files import StrPath
from mazejudge.problem import Problem
from mazejudge.progress import silent
from mazejudge.registry import load_problem
from mazejudge.reports.failures import failure_text
from mazejudge.stressing.hunt import Hunt
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.stress import stress
from mazejudge.stressing.subjects import FunctionSubject


def assert_solves(
    problem: StrPath | Problem[Any],
    solution: Callable[[str], object] | StrPath,
    *,
    cases: int = 2000,
    seed: int = 0,
    max_size: int | None = 50,
    sandbox: bool = True,
) -> None:
    """Raise an `AssertionError` that draws a shrunk input, if `solution` fails on one.

    `solution` is a program's path, or a function from the input's text to the answer. A function
    runs in this process, with no sandbox and no limits.
    """
    __tracebackhide__ = True
    problem = load_problem(problem)
    if callable(solution):
        oracle = Oracle(problem)
        bench = oracle, FunctionSubject(oracle, solution)
        hunt = Hunt(
            problem=problem,
            bench=lambda: nullcontext(bench),
            seed=seed,
            seconds=None,
            cases=cases,
            max_size=max_size,
            progress=silent,
        )
        hunt.for_failure(jobs=1)
        failure = hunt.finding and hunt.finding.failure()
    else:
        failure = stress(
            problem, solution, cases=cases, seed=seed, max_size=max_size, jobs=1, sandbox=sandbox
        ).failure
    if failure:
        raise AssertionError(f"{problem.name}, seed {seed}: {failure_text(problem, failure)}")
