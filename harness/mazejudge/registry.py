"""Finds problems through the `mazejudge.problems` entry points of installed packages."""

import sys
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from pathlib import Path
from typing import Any

from mazejudge.errors import JudgeError, unknown_name
from mazejudge.problem import Problem

_GROUP = "mazejudge.problems"


def load_problem(problem: str | Problem[Any]) -> Problem[Any]:
    """The installed problem of that name or number. A `Problem` is returned as it is."""
    if isinstance(problem, Problem):
        return problem
    entries = _entries()
    if problem not in entries.names:
        raise unknown_name("problem", problem, sorted(entries.names))
    return _load(entries[problem])


def installed_problems() -> list[tuple[Problem[Any], list[str]]]:
    """Every installed problem, with the other names that it answers to."""
    found: dict[str, tuple[Problem[Any], list[str]]] = {}
    for entry in _entries():
        problem = _load(entry)
        _, aliases = found.setdefault(problem.name, (problem, []))
        if entry.name not in (problem.name, *aliases):
            aliases.append(entry.name)
    return [found[name] for name in sorted(found)]


def installed_names() -> set[str]:
    return _entries().names


def is_installed(problem: Problem[Any]) -> bool:
    entries = _entries().select(name=problem.name)
    return any(_load(entry) is problem for entry in entries)


def source_paths(problem: Problem[Any]) -> list[Path]:
    """The packages, or lone modules, that define the problem."""
    functions = [problem.read, problem.write, problem.solve, *(f.make for f in problem.families)]
    packages = {str(getattr(each, "__module__", "")).partition(".")[0] for each in functions}
    paths = []
    for package in sorted(packages - sys.stdlib_module_names):
        if file := getattr(sys.modules.get(package), "__file__", None):
            path = Path(file).resolve()
            paths.append(path.parent if path.name == "__init__.py" else path)
    return paths


def private_paths(problem: Problem[Any]) -> list[Path]:
    """What a submission must not read. It may share an environment with us, and could otherwise
    import the reference solver."""
    return [*source_paths(problem), *([Path(problem.solutions)] if problem.solutions else [])]


@cache
def _entries() -> EntryPoints:
    return entry_points(group=_GROUP)


def _load(entry: EntryPoint) -> Problem[Any]:
    try:
        problem = entry.load()
    except Exception as error:
        raise JudgeError(f"problem {entry.name} ({entry.value}) does not load: {error}") from error
    if not isinstance(problem, Problem):
        raise JudgeError(f"problem {entry.name}: {entry.value} is not a mazejudge.Problem")
    return problem
