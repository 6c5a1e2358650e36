"""Finds the files that a source includes or imports, so that an edit to one rebuilds it."""

import ast
import os
import re
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path

from mazejudge.base.files import read_bytes

_INCLUDE = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n\0]+)"|<(testlib\.h)>)')


def included_files(main: Path, search: Sequence[Path], root: Path | None) -> dict[str, Path]:
    """Each header of a C or C++ source, by the path from its folder at which it is expected.

    `search` are further folders to look in. With a `root`, nothing else outside that is read.
    """
    found: dict[str, Path] = {}
    pending = [(main.name, main)]
    while pending:
        place, file = pending.pop()
        for match in _INCLUDE.finditer(read_bytes(file)):
            name = os.fsdecode(match[1] or match[2])
            wanted = os.path.normpath(os.path.join(os.path.dirname(place), name))
            if wanted in found or os.path.isabs(name):
                continue
            places = [(file.parent, root), *((folder, folder) for folder in search)]
            for folder, fence in places:
                if (folder / name).is_file() and _is_inside(folder / name, fence):
                    found[wanted] = folder / name
                    pending.append((wanted, folder / name))
                    break
    return found


def imported_files(main: Path, folder: Path) -> dict[str, Path]:
    """The Python modules below `folder` that `main` imports, by their paths from that folder."""
    found: dict[str, Path] = {}
    pending = [main]
    while pending:
        file = pending.pop()
        for parts in _imported_names(file, folder):
            for length in range(1, len(parts) + 1):
                stem = "/".join(parts[:length])
                for name in (f"{stem}.py", f"{stem}/__init__.py"):
                    if name not in found and folder / name != main and (folder / name).is_file():
                        found[name] = folder / name
                        pending.append(folder / name)
    return found


def imported_packages(file: Path) -> set[str]:
    """The top-level names that a module imports, relative imports aside."""
    return {parts[0] for parts in _imported_names(file, None)}


def _imported_names(file: Path, folder: Path | None) -> Iterator[list[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(read_bytes(file))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # Compiling it will say what is wrong.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (folder or not node.level):
            package = file.relative_to(folder).parts[: -node.level] if folder and node.level else ()
            module = [*package, *(node.module.split(".") if node.module else ())]
            yield from ([*module, alias.name] for alias in node.names)


def _is_inside(path: Path, fence: Path | None) -> bool:
    return fence is None or path.resolve().is_relative_to(fence.resolve())
