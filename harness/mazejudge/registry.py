"""Finds problems: by the `mazejudge.problems` entry points of installed packages, or by path."""

import os
import sys
from functools import cache
from importlib.metadata import EntryPoint, EntryPoints, entry_points
from pathlib import Path
from typing import Any

from mazejudge.errors import JudgeError, UsageError, unknown_name
from mazejudge.problem import Problem

_GROUP = "mazejudge.problems"

loaded_folders: dict[int, tuple[Problem[Any], Path, str]] = {}
"""By identity, each problem that came from a folder, with its file and the hash of its files."""


def load_problem(problem: str | os.PathLike[str] | Problem[Any]) -> Problem[Any]:
    """The installed problem of that name, or the one in a folder, package or zip.

    A `Problem` is returned as it is.
    """
    found = problem_or_folder(problem)
    if isinstance(found, Path):
        raise UsageError(
            f"{problem} is no problem: expected problem.py, problem.yaml or problem.xml in it. "
            "A plain folder of tests serves only judge, verify and export"
        )
    return found


def problem_or_folder(named: str | os.PathLike[str] | Problem[Any]) -> Problem[Any] | Path:
    """An installed problem's name wins over a folder of that name, which is `./fire`."""
    if isinstance(named, Problem):
        return named
    entries = _entries()
    if isinstance(named, str) and named in entries.names:
        return _load(entries[named])
    if os.path.exists(named):
        from mazejudge.packages.opening import open_path

        return open_path(Path(named))
    if any(mark in os.fspath(named) for mark in "./"):
        raise UsageError(f"there is no problem at {os.fspath(named)}: no such file or folder")
    raise UsageError(
        f"{unknown_name('problem', os.fspath(named), sorted(entries.names))}, or a path"
    )


def problem_key(problem: Problem[Any]) -> str | None:
    """A hash of the files that determine the problem. One made in memory has none."""
    from mazejudge.cache import content_key

    if id(problem) in loaded_folders:
        return loaded_folders[id(problem)][2]
    if not is_installed(problem):
        return None
    files = []
    for root in source_paths(problem):
        files += sorted(root.rglob("*")) if root.is_dir() else [root]
    wanted = [file for file in files if file.is_file() and "__pycache__" not in file.parts]
    programs = [program._key() for program in problem._programs]
    return content_key(problem.name, *programs, *(file.read_bytes() for file in wanted))


def problem_file(problem: Problem[Any]) -> Path | None:
    """Its `problem.py`, if it came from a folder."""
    return loaded_folders[id(problem)][1] if id(problem) in loaded_folders else None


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
    functions: list[object] = [problem.read, problem.write, problem.solve, problem.check]
    functions += [family.make for family in problem.families]
    packages = {str(getattr(each, "__module__", "")).partition(".")[0] for each in functions}
    paths = []
    for package in sorted(packages - sys.stdlib_module_names - {"mazejudge"}):
        if file := getattr(sys.modules.get(package), "__file__", None):
            path = Path(file).resolve()
            paths.append(path.parent if path.name == "__init__.py" else path)
    return paths


def private_paths(problem: Problem[Any]) -> list[Path]:
    """What a submission must not read. It may share an environment with us, and could otherwise
    import the reference solver."""
    file, package = problem_file(problem), problem._package
    places = [problem.solutions, file and file.parent, package and package.root]
    places += [program.path for program in problem._programs]
    return [*source_paths(problem), *(Path(place) for place in places if place)]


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
