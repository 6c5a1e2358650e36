"""What submissions are judged on: cases, limits, and the paths that they must not see."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mazejudge.errors import UsageError
from mazejudge.files import StrPath
from mazejudge.problem import Problem
from mazejudge.progress import Progress
from mazejudge.registry import installed_names, load_problem, private_paths
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.folder import folder_cases
from mazejudge.testsets.standard import standard_cases

PLAIN_TIME_LIMIT_SECONDS = 2
PLAIN_MEMORY_LIMIT_MIB = 512


@dataclass(frozen=True, kw_only=True)
class Suite:
    name: str
    problem: Problem[Any] | None
    """None for a plain folder of tests."""
    cases: list[ReadyCase]
    notes: list[str]
    time_limit_seconds: float
    memory_limit_mib: int
    hidden: list[Path]


def problem_or_folder(named: StrPath | Problem[Any]) -> Problem[Any] | Path:
    """An installed problem's name wins over a folder of that name, which is `./fire`."""
    if isinstance(named, Problem) or (isinstance(named, str) and named in installed_names()):
        return load_problem(named)
    return Path(named) if os.path.isdir(named) else load_problem(os.fspath(named))


def load_suite(
    named: StrPath | Problem[Any], tests: StrPath | None, jobs: int, progress: Progress
) -> Suite:
    problem = problem_or_folder(named)
    if isinstance(problem, Path):
        if tests is not None:
            raise UsageError(f"{problem} is already a folder of tests: leave out --tests")
        cases, notes = folder_cases(None, problem)
        return Suite(
            name=problem.resolve().name,
            problem=None,
            cases=cases,
            notes=notes,
            time_limit_seconds=PLAIN_TIME_LIMIT_SECONDS,
            memory_limit_mib=PLAIN_MEMORY_LIMIT_MIB,
            hidden=[problem],
        )
    if tests is None:
        cases, notes = standard_cases(problem, jobs, progress), []
    else:
        cases, notes = folder_cases(problem, Path(tests))
    return Suite(
        name=problem.name,
        problem=problem,
        cases=cases,
        notes=notes,
        time_limit_seconds=problem.time_limit_seconds,
        memory_limit_mib=problem.memory_limit_mib,
        hidden=[*private_paths(problem), *([] if tests is None else [Path(tests)])],
    )
