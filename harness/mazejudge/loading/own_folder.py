"""Loads a folder's `problem.py`. It is trusted code, and runs in our own process."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import ModuleType
from typing import Any

from mazejudge.base.cache import cache_root
from mazejudge.base.errors import MazejudgeError, UsageError
from mazejudge.base.files import check_depth, is_litter, read_bytes
from mazejudge.base.hashing import content_key
from mazejudge.loading.python_problem import source_paths
from mazejudge.model.problem import Problem, Provenance, programs_of, with_provenance
from mazejudge.model.program import home, program_key
from mazejudge.running.imports import imported_files

_SOLUTION_FOLDERS = ("solutions", "submissions")
_MARKS_OF_OUTPUT = ("manifest.json", "problem.yaml", "init.yml", "pyvenv.cfg")
_REPORTS = (".html", ".xml", ".zip", ".png", ".svg", ".gif", ".md", ".tex", ".pdf")

_MARK = "__mazejudge_own__"


def own_modules() -> list[ModuleType]:
    """The modules of the folder that was loaded last. The next folder may reuse their names."""
    return [each for each in list(sys.modules.values()) if _MARK in getattr(each, "__dict__", ())]


def load_own_folder(file: Path) -> Problem[Any]:
    folder = file.parent.resolve()
    module = ModuleType(f"mazejudge_problem_{content_key(str(folder))[:8]}")
    module.__file__ = str(folder / file.name)
    try:
        with _importing_from(folder), redirect_stdout(sys.stderr):
            sys.modules[module.__name__] = module
            setattr(module, _MARK, True)
            exec(
                compile(read_bytes(file), module.__file__, "exec", dont_inherit=True), vars(module)
            )
    except (Exception, SystemExit) as error:
        raise UsageError(_explained(error, file, folder)) from error
    problem = vars(module).get("PROBLEM")
    if not isinstance(problem, Problem):
        raise UsageError(f"{file}: expected a mazejudge.Problem named PROBLEM")
    solutions = _beside(folder, problem.solutions, _SOLUTION_FOLDERS)
    statement = _beside(folder, problem.statement, ("statement.md", "statement.tex"))
    problem = replace(problem, solutions=solutions, statement=statement)
    file = folder / file.name
    return with_provenance(problem, Provenance(file, key=_key(problem, file), as_loaded=problem))


@contextmanager
def _importing_from(folder: Path) -> Iterator[None]:
    for module in own_modules():
        sys.modules.pop(module.__name__, None)
    before, wrote_no_bytecode, token = set(sys.modules), sys.dont_write_bytecode, home.set(folder)
    sys.path.insert(0, str(folder))
    sys.path_importer_cache.pop(str(folder), None)
    sys.dont_write_bytecode = True  # Cached bytecode misses an edit made within the same second.
    try:
        yield
    finally:
        sys.dont_write_bytecode = wrote_no_bytecode
        sys.path.remove(str(folder))
        home.reset(token)
        for name in set(sys.modules) - before:
            top = folder / name.partition(".")[0]
            file = Path(getattr(sys.modules[name], "__file__", None) or "/")
            if file == top.with_suffix(".py") or file.is_relative_to(top):
                setattr(sys.modules[name], _MARK, True)


def _explained(error: BaseException, file: Path, folder: Path) -> str:
    places = [(each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)]
    cause = str(error) if isinstance(error, MazejudgeError) else f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        places, cause = [(error.filename or "", error.lineno)], f"SyntaxError: {error.msg}"
    own = [(Path(name), line) for name, line in places if Path(name).is_relative_to(folder)]
    if not own:
        return f"{file}: {cause}"
    return f"{file.parent / own[-1][0].relative_to(folder)}:{own[-1][1]}: {cause}"


def _beside(folder: Path, given: os.PathLike[str] | None, usual: tuple[str, ...]) -> Path | None:
    if given is not None:
        return folder / given
    return next((folder / name for name in usual if (folder / name).exists()), None)


def _key(problem: Problem[Any], file: Path) -> str:
    """Covers all that the problem may read, but not its solutions, nor what we wrote there."""
    folder = file.parent
    files = {file, *imported_files(file, folder).values()}
    for root in source_paths(problem):
        files.update(root.rglob("*.py") if root.is_dir() else [root])
    left_out = [problem.solutions, cache_root(), *(folder / name for name in _SOLUTION_FOLDERS)]
    others = []
    for parent, folders, names in os.walk(folder):
        check_depth(folder, os.path.relpath(parent, folder))
        is_output = parent != str(folder) and any(mark in names for mark in _MARKS_OF_OUTPUT)
        kept = (name for name in folders if not is_litter(name) and not is_output)
        folders[:] = [name for name in kept if Path(parent, name) not in left_out]
        for path in (Path(parent, name) for name in names if not (is_output or is_litter(name))):
            if path.is_file() and path.suffix not in _REPORTS and path not in files:
                others.append((str(path), path.stat().st_size, path.stat().st_ctime_ns))
    programs = [program_key(program) for program in programs_of(problem)]
    contents = (read_bytes(path) for path in sorted(files))
    return content_key(repr((sorted(others), programs, problem.samples)), *contents)
