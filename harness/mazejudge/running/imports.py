"""Finds the files that a source includes or imports, so that an edit to one rebuilds it."""

import ast
import os
import re
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from mazejudge.base.files import read_bytes
from mazejudge.base.text import decode, is_plain_utf8

_INCLUDE = re.compile(rb'(?m)^[ \t]*#[ \t]*include[ \t]*(?:"([^"\n\0]+)"|<([^>\n\0]+)>)')
_NAMED = {
    "java": (re.compile(rb"\b([A-Z]\w*)"), ("{}.java",)),
    "node": (re.compile(rb"""["'](\./[^"'\n\0]+)["']"""), ("{}", "{}.js")),
    "rust": (re.compile(rb"\bmod\s+(\w+)\s*;"), ("{}.rs", "{}/mod.rs")),
}
"""How a source names another file, and the names that the file may then have."""

Allows = Callable[[Path], bool]


def included_files(main: Path, search: Sequence[Path], allows: Allows) -> dict[str, Path]:
    """Each header of a C or C++ source, by the path from its folder at which it is expected.

    `search` are further folders to look in. Any other file is read only if `allows` says so.
    """
    found: dict[str, Path] = {}
    pending = [(main.name, main)]
    while pending:
        place, file = pending.pop()
        for match in _INCLUDE.finditer(_utf8(read_bytes(file))):
            name = os.fsdecode(match[1] or match[2])
            wanted = os.path.normpath(os.path.join(os.path.dirname(place), name))
            if wanted in found or os.path.isabs(name) or (match[2] and name != "testlib.h"):
                continue
            beside = [file.parent / name] if _is_allowed(file.parent / name, allows) else []
            others = [each / name for each in search if is_file_inside(each / name, each)]
            for header in [*beside, *others][:1]:
                found[wanted] = header
                pending.append((wanted, header))
    return found


def library_files(
    files: Mapping[str, bytes], folders: Mapping[str, Path], allows: Allows
) -> dict[str, Path]:
    """The headers that `files` take from `folders`, each below its folder's key.

    They are looked for as the compiler does: a quoted name first beside the file that includes it.
    """
    found: dict[str, Path] = {}
    pending = list(files.items())
    while pending:
        place, source = pending.pop()
        for match in _INCLUDE.finditer(_utf8(source)):
            starts = [os.path.dirname(place)] * bool(match[1]) + list(folders)
            for start in starts:
                wanted = os.path.normpath(os.path.join(start, os.fsdecode(match[1] or match[2])))
                if wanted in files or wanted in found:
                    break
                key, _, inside = wanted.partition("/")
                if key in folders and _is_allowed(folders[key] / inside, allows):
                    found[wanted] = folders[key] / inside
                    pending.append((wanted, read_bytes(found[wanted])))
                    break
    return found


def named_files(main: Path, language: str, allows: Allows) -> dict[str, Path]:
    """The classes or modules beside `main` that it names, by their paths from its folder."""
    found: dict[str, Path] = {}
    pending = [main.name] * (language in _NAMED)
    while pending:
        place, (pattern, forms) = pending.pop(), _NAMED[language]
        for word in set(pattern.findall(_utf8(read_bytes(main.parent / place)))):
            for form in forms:
                name = form.format(os.fsdecode(word))
                name = os.path.normpath(os.path.join(os.path.dirname(place), name))
                is_new = name not in found and name != main.name
                if is_new and _is_allowed(main.parent / name, allows):
                    found[name] = main.parent / name
                    pending.append(name)
    return dict(sorted(found.items()))


def imported_files(main: Path, folder: Path, allows: Allows = lambda _: True) -> dict[str, Path]:
    """The Python modules below `folder` that `main` imports, by their paths from that folder."""
    found: dict[str, Path] = {}
    pending = [main]
    while pending:
        file = pending.pop()
        for parts in _imported_names(file, folder):
            for length in range(1, len(parts) + 1):
                stem = "/".join(parts[:length])
                for name in (f"{stem}.py", f"{stem}/__init__.py"):
                    is_new = name not in found and folder / name != main
                    if is_new and _is_allowed(folder / name, allows):
                        found[name] = folder / name
                        pending.append(folder / name)
    return found


def imported_packages(file: Path) -> set[str]:
    """The top-level names that a module imports, relative imports aside."""
    return {parts[0] for parts in _imported_names(file, None)}


def _imported_names(file: Path, folder: Path | None) -> Iterator[list[str]]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_utf8(read_bytes(file)).decode())
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # Compiling it will say what is wrong.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and (folder or not node.level):
            package = file.relative_to(folder).parts[: -node.level] if folder and node.level else ()
            module = [*package, *(node.module.split(".") if node.module else ())]
            yield from ([*module, alias.name] for alias in node.names)


def _utf8(source: bytes) -> bytes:
    return source if is_plain_utf8(source) else decode(source, "cp949")[0].encode(errors="replace")


def is_file_inside(path: Path, fence: Path | None) -> bool:
    return os.path.isfile(path) and (not fence or path.resolve().is_relative_to(fence.resolve()))


def _is_allowed(path: Path, allows: Allows) -> bool:
    return os.path.isfile(path) and allows(path)
