"""The problems that installed packages offer through `mazejudge.problems` entry points."""

import sys
from contextlib import suppress
from functools import cache
from importlib import import_module
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from typing import Any

from mazejudge.base.errors import JudgeError
from mazejudge.base.watching import watching_reads
from mazejudge.model.problem import Problem, Provenance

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


def installed_packages() -> set[str]:
    return {entry.module.partition(".")[0] for entry in _entries()}


def installed_provenance(problem: Problem[Any]) -> Provenance | None:
    for entry in _entries():
        with suppress(JudgeError):  # Another package's broken problem is not this one's concern.
            if entry.module in sys.modules and _load(entry) is problem:
                reads = _imported(entry.module)
                return Provenance(module=entry.module, reads=reads, as_loaded=problem)
    return None


@cache
def _imported(module: str) -> dict[str, str]:
    """The files that importing it read. Python imports a module only once."""
    reads: dict[str, str] = {}
    with watching_reads(reads.update):
        import_module(module)
    return reads


@cache
def _entries() -> EntryPoints:
    return entry_points(group=_GROUP)


def _load(entry: EntryPoint) -> Problem[Any]:
    try:
        _imported(entry.module)
        problem = entry.load()
    except Exception as error:
        raise JudgeError(f"problem {entry.name} ({entry.value}) does not load: {error}") from error
    if not isinstance(problem, Problem):
        raise JudgeError(f"problem {entry.name}: {entry.value} is not a mazejudge.Problem")
    return problem
