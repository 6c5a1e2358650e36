"""Loads a `Problem` that is written in Python: installed, in a folder, or made in memory."""

import sys
from functools import cache, partial
from pathlib import Path
from typing import Any

from mazejudge.base.files import visible_files
from mazejudge.base.hashing import content_key
from mazejudge.checking.rules import rules_of
from mazejudge.loading.loaded import LimitPolicy, LoadedProblem
from mazejudge.loading.registry import is_installed
from mazejudge.model.expectations import Expectation
from mazejudge.model.problem import Problem, programs_of, provenance_of
from mazejudge.model.program import program_from, program_key, reread
from mazejudge.model.solution import FOLDERS, Solution
from mazejudge.running.bundles import read_bundle


def load_python_problem(problem: Problem[Any]) -> LoadedProblem:
    provenance = provenance_of(problem)
    for program in programs_of(problem):
        reread(program)
    if provenance:
        key = provenance.key if provenance.as_loaded == problem else None
    else:
        key = _installed_key(problem) if is_installed(problem) else None
    names = _solution_names(problem)
    return LoadedProblem(
        name=problem.name,
        path=provenance.path if provenance else None,
        problem=problem,
        key=key,
        hidden=private_paths(problem),
        rules=rules_of(problem, key),
        limits=LimitPolicy(
            time_seconds=problem.time_limit_seconds, memory_mib=problem.memory_limit_mib
        ),
        solutions=tuple(
            _solution(Path(problem.solutions or ""), name, expectation)
            for folder, expectation in FOLDERS.items()
            for name in names
            if name.startswith(f"{folder}/")
        ),
        stray_solutions=tuple(name for name in names if name.partition("/")[0] not in FOLDERS),
    )


def private_paths(problem: Problem[Any]) -> tuple[Path, ...]:
    """A submission may share our environment, and could otherwise import the reference solver."""
    provenance = provenance_of(problem)
    places = [problem.solutions, provenance and provenance.path.parent]
    places += [program.path for program in programs_of(problem)]
    return (*source_paths(problem), *(Path(place) for place in places if place))


def source_paths(problem: Problem[Any]) -> list[Path]:
    """The packages, or lone modules, that define the problem."""
    functions: list[object] = [problem.read, problem.write, problem.solve, problem.check]
    functions += [family.make for family in problem.families]
    packages = {str(getattr(each, "__module__", "")).partition(".")[0] for each in functions}
    paths = []
    for package in sorted(packages - sys.stdlib_module_names - {"mazejudge"}):
        if file := getattr(sys.modules.get(package), "__file__", None):
            path = Path(file).resolve()
            paths.append(path.parent if path.name == "__init__.py" else path)
    return paths


def _installed_key(problem: Problem[Any]) -> str:
    files = []
    for root in source_paths(problem):
        files += sorted(root.rglob("*")) if root.is_dir() else [root]
    wanted = [file for file in files if file.is_file() and "__pycache__" not in file.parts]
    programs = map(program_key, programs_of(problem))
    return content_key(problem.name, *programs, *(file.read_bytes() for file in wanted))


def _solution_names(problem: Problem[Any]) -> list[str]:
    folder = Path(problem.solutions) if problem.solutions else None
    names = visible_files(folder) if folder and folder.is_dir() else []
    return [name for name in names if not name.endswith((".h", ".hpp", ".md"))]


def _solution(folder: Path, name: str, expectation: Expectation) -> Solution:
    read = cache(partial(read_bundle, folder / name))
    return Solution(name, program_from(folder / name, read), (expectation,))
