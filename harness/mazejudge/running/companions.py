"""Reads a solution with the headers and modules that it uses, and with nothing that it must not.

A solution is a stranger's text, and whatever it names would be copied into its sandbox. So a file
goes with it only if it is source code, lies in the solution's own folder or a folder given with -I,
and is neither hidden nor a program of its own.
"""

import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from mazejudge.base.files import StrPath, read_bytes
from mazejudge.model.bundle import C_FAMILY, HEADER_SUFFIXES, LIBRARY_PREFIX, Bundle
from mazejudge.running.bundles import laid_out
from mazejudge.running.imports import imported_files, included_files, library_files, named_files

_SOURCES = (".c", ".cc", ".cpp", ".cxx", ".c++", ".java", ".rs")
_MODULES = (".py", ".js", ".cjs", ".mjs")
SOURCE_SUFFIXES = (*HEADER_SUFFIXES, *_SOURCES, *_MODULES)
_LANGUAGES = dict.fromkeys(_MODULES, "node") | {".py": "python", ".java": "java", ".rs": "rust"}
_COMMENT = re.compile(rb"//[^\n]*|/\*.*?(?:\*/|\Z)", re.S)
_MAIN = re.compile(rb"\bmain\s*\(")
_MOST_BYTES = 16 << 20


class Reach(NamedTuple):
    """The files that may go with a solution."""

    own_folder: Path | None = None
    """None if the solution lies among other people's."""
    include_dirs: Sequence[Path] = ()
    hidden: Sequence[StrPath] = ()
    """Tests, the problem, other submissions. One that holds the solution itself does not count."""

    def allows(self, file: Path, solution: Path) -> bool:
        real = file.resolve()
        is_library = any(real.is_relative_to(each.resolve()) for each in self.include_dirs)
        if not (is_library or (self.own_folder and real.is_relative_to(self.own_folder.resolve()))):
            return False
        # Libraries such as AtCoder's have headers without a suffix, but so have some tests.
        if real.suffix.lower() not in SOURCE_SUFFIXES and (real.suffix or not is_library):
            return False
        for secret in (Path(each).resolve() for each in self.hidden):
            is_home = solution.resolve().is_relative_to(secret)
            is_reference = real.suffix == ".py" and (real.parent / "problem.py").exists()
            if real.is_relative_to(secret) and (is_reference or not is_home):
                return False
        if real.stat().st_size > _MOST_BYTES:
            return False
        return real.suffix not in _SOURCES or not _MAIN.search(_COMMENT.sub(b"", read_bytes(real)))


def with_companions(path: Path, language: str, reach: Reach) -> Bundle:
    return laid_out(path, language, _companions(path, language, reach) if reach.own_folder else {})


def companions_of(path: Path) -> list[Path]:
    """All that may go with this file from its folder, whoever judges it."""
    if path.suffix.lower() not in SOURCE_SUFFIXES:
        return []
    language = _LANGUAGES.get(path.suffix, "cpp")
    return list(_companions(path, language, Reach(path.parent)).values())


def _companions(path: Path, language: str, reach: Reach) -> dict[str, Path]:
    def allows(file: Path) -> bool:
        return reach.allows(file, path)

    if language in C_FAMILY:
        return included_files(path, [], allows)
    if language in ("python", "pypy"):
        found = imported_files(path, path.parent, allows)
        # A judge would find the library's `queue`, not the file of that name from last week.
        return {n: f for n, f in found.items() if n[:-3] not in sys.stdlib_module_names}
    return named_files(path, language, allows)


def with_libraries(bundle: Bundle, reach: Reach, path: Path) -> Bundle:
    """With the headers that it takes from the -I folders. `path` is where it was read."""
    if bundle.language not in C_FAMILY or not reach.include_dirs:
        return bundle
    folders = {f"{LIBRARY_PREFIX}{n}": each for n, each in enumerate(reach.include_dirs, 1)}
    found = library_files(bundle.files, folders, lambda file: reach.allows(file, path))
    used = [name for name in folders if any(each.startswith(f"{name}/") for each in found)]
    return replace(
        bundle,
        files={**bundle.files, **{name: read_bytes(file) for name, file in found.items()}},
        flags=(*bundle.flags, *(f"-I./{name}" for name in used)),
    )
