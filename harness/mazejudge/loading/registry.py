"""The problems that installed packages offer through `mazejudge.problems` entry points."""

from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any

from mazejudge.base.errors import JudgeError
from mazejudge.model.problem import Problem

_GROUP = "mazejudge.problems"


def installed_problem(name: object) -> Problem[Any] | None:
    """An installed problem's name wins over a folder of that name, which is `./fire`."""
    entries = _entries()
    return _load(entries[name]) if isinstance(name, str) and name in entries.names else None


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
