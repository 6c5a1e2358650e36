"""A problem's Python `read` or `check`, as a program that needs only the standard library."""

import ast
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from fnmatch import fnmatchcase
from importlib.util import resolve_name
from pathlib import Path
from types import ModuleType
from typing import Any

from mazejudge import shapes
from mazejudge.base.cache import cache_root
from mazejudge.base.errors import UsageError
from mazejudge.base.files import is_litter, read_bytes
from mazejudge.exporting.output import RECORD_NAMES
from mazejudge.exporting.package import ExportedPackage, Files
from mazejudge.loading.problem_key import MARKS_OF_OUTPUT
from mazejudge.model.problem import Problem, programs_of, provenance_of, whole_text
from mazejudge.running.imports import imported_files, imported_packages

MISSING_FILE = "needs the file "
"""How the program starts to name a file that it could not open."""

_HOME = Path(__file__).parents[1]
_OUR_INIT = "mazejudge/__init__.py"
_STANDALONE_LAYERS = ("mazejudge.base.", "mazejudge.model.")
_OUTPUT_MARKS = (*RECORD_NAMES, *MARKS_OF_OUTPUT)
_INIT = '''\
"""As much of mazejudge as it takes to define a problem and to read an input."""

from importlib import import_module

_HOMES = {homes}
__all__ = {names}


def __getattr__(name):
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name == "shapes" and __name__ == "mazejudge":
        return import_module("mazejudge.shapes")
    if name not in __all__:
        raise AttributeError(name)

    def missing(*arguments, **options):
        raise RuntimeError("an exported program cannot use " + __name__ + "." + name)

    return missing
'''
_MAIN = """\
import os
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PATHS = [Path(name).resolve() for name in sys.argv[1:4]]
os.chdir(HERE)


def say_briefly(kind, error, trace):
    if isinstance(error, FileNotFoundError) and error.filename:
        print({missing!r} + os.path.relpath(error.filename), file=sys.stderr)
    else:
        print(kind.__name__ + ":", error, file=sys.stderr)


sys.excepthook = say_briefly

from mazejudge import InvalidInput, Reader
from mazejudge.base.text import is_plain_utf8
from mazejudge.model.reader import read_whole
{imports}

"""
_VALIDATE = """\
given = sys.stdin.buffer.read()
try:
    if not is_plain_utf8(given):  # Any other encoding would take a library to name.
        raise InvalidInput("expected plain UTF-8")
    reader = Reader(given)
    read_whole(read, reader)
    faults = reader.form_faults
except InvalidInput as fault:
    faults = [fault]
print(*faults, sep="\\n", file=sys.stderr)
sys.exit(43 if faults else 42)
"""
_CHECK = """\
given, answer = (path.read_bytes().decode(errors="replace") for path in PATHS[:2])
output = sys.stdin.buffer.read().decode(errors="replace")
fault = check(read_whole(read, Reader(given)), answer, output)
if fault is not None:
    (PATHS[2] / "judgemessage.txt").write_text(fault + "\\n", "utf-8", "replace")
sys.exit(42 if fault is None else 43)
"""


def python_validator(package: ExportedPackage, problem: Problem[Any]) -> tuple[Files, str]:
    """Its files, and the command that runs it."""
    return _program(package, problem, _VALIDATE, "read")


def python_checker(package: ExportedPackage, problem: Problem[Any]) -> tuple[Files, str]:
    return _program(package, problem, _CHECK, "read", "check")


def _program(
    package: ExportedPackage, problem: Problem[Any], body: str, *roles: str
) -> tuple[Files, str]:
    modules: dict[str, Path] = {}
    imports = [_import_of(problem, role, modules) for role in roles]
    own = {Path(name).parts[0].removesuffix(".py") for name in modules}
    needed = {name for path in modules.values() for name in imported_packages(path)}
    if others := sorted(needed - own - sys.stdlib_module_names - {"mazejudge"}):
        package.note(f"the {roles[-1]} function's program needs {', '.join(others)} on the judge")
    data = _data_files(package, problem, modules)
    package.note("the problem's code names these files, so they go with it", sorted(data))
    main = "mazejudge_main.py" if "main.py" in modules | data else "main.py"
    source = _MAIN.format(imports="\n".join(imports), missing=MISSING_FILE) + body
    files = {**data, **_our_modules(), **modules, main: source.encode()}
    return files, f'exec python3 "$here/{main}" "$@"\n'


def note_files_outside(package: ExportedPackage) -> None:
    """Call it after the trial, in which a `check` may have read more."""
    loaded = package.loaded
    if loaded.path and loaded.reads and any(name.endswith(_OUR_INIT) for name in package.files):
        read = {Path(each) for each in loaded.reads.listed if "-packages/" not in each}
        data = (p for p in read - {*package.files.values()} if p.suffix != ".py" and p.is_file())
        folder = loaded.path.parent
        package.note(
            "the problem's code has read these files outside its folder, which do not go with "
            "it, so `read` and `check` must not need them",
            sorted(os.path.relpath(each, folder) for each in data if folder not in each.parents),
        )


def _import_of(problem: Problem[Any], role: str, modules: dict[str, Path]) -> str:
    """The lines that define `role`. Adds the files that they need to `modules`."""
    function, provenance = getattr(problem, role), provenance_of(problem)
    if function is whole_text:
        return f"{role} = Reader.rest"
    name = getattr(function, "__name__", "")
    module = sys.modules.get(getattr(function, "__module__", ""))
    is_top_level = module is not None and getattr(module, name, None) is function
    if is_dataclass(function) and (lines := _import_of_value(function, role, modules)):
        return lines
    if provenance and provenance.path and provenance.as_loaded:
        file = provenance.path
        is_unchanged = getattr(provenance.as_loaded, role) is function
        if is_unchanged or (is_top_level and module and module.__file__ == str(file)):
            modules |= {file.name: file, **imported_files(file, file.parent), **provenance.modules}
            return f"import problem\n{role} = problem.{f'PROBLEM.{role}' if is_unchanged else name}"
    if not (is_top_level and module and module.__file__ and module.__spec__):
        raise UsageError(
            f"`{role}` cannot be exported: define it at the top level of a module, or keep it in "
            "the PROBLEM of a folder's problem.py"
        )
    _add_module(module, modules)
    return f"from {module.__name__} import {name}" + f" as {role}" * (name != role)


def _import_of_value(value: object, role: str, modules: dict[str, Path]) -> str | None:
    """For a `read` that is plain data of an installed package, such as the maze kit's."""
    kinds = {type(each) for each in _parts(value) if is_dataclass(each)}
    homes = {kind.__name__: sys.modules.get(kind.__module__) for kind in kinds}
    if not all(home and home.__spec__ and home.__spec__.parent for home in homes.values()):
        return None
    if "<" in re.sub(r"'[^']*'", "", text := repr(value)):  # It holds a function, or the like.
        return None
    for home in filter(None, homes.values()):
        _add_module(home, modules)
    lines = sorted(f"from {kind.__module__} import {kind.__name__}" for kind in kinds)
    return "\n".join([*lines, f"{role} = {text}"])


def _parts(value: object) -> Iterator[object]:
    yield value
    inner = [getattr(value, each.name) for each in fields(value)] if is_dataclass(value) else value
    for part in inner if isinstance(inner, list | tuple) else ():
        yield from _parts(part)


def _add_module(module: ModuleType, modules: dict[str, Path]) -> None:
    file = Path(module.__file__ or "")
    top = file.parents[module.__name__.count(".") + (file.name == "__init__.py")]
    packages = [parent / "__init__.py" for parent in file.parents if top in parent.parents]
    for each in filter(Path.is_file, (file, *packages)):
        modules |= {str(each.relative_to(top)): each, **imported_files(each, top)}


def _our_modules() -> Files:
    """The public names of the two lowest layers, and all that those import of these layers."""
    public = dict(_imports(_HOME / "__init__.py", "mazejudge"))
    homes = {name: home for name, home in public.items() if home.startswith(_STANDALONE_LAYERS)}
    names = [name for name, home in public.items() if home.startswith("mazejudge.")]
    files: Files = {_OUR_INIT: _INIT.format(homes=homes, names=names).encode()}
    files["mazejudge/shapes.py"] = _INIT.format(homes={}, names=shapes.__all__).encode()
    pending = list(homes.values())
    while pending:
        module = pending.pop()
        name = f"{module.replace('.', '/')}.py"
        file = _HOME.parent / name
        if module.startswith(_STANDALONE_LAYERS) and name not in files and file.is_file():
            files |= {name: file, f"{Path(name).parent}/__init__.py": file.parent / "__init__.py"}
            for inner, home in _imports(file, module.rpartition(".")[0]):
                pending += [home, f"{home}.{inner}"]
    return files


def _imports(file: Path, package: str) -> Iterator[tuple[str, str]]:
    for node in ast.walk(ast.parse(read_bytes(file))):
        if isinstance(node, ast.ImportFrom):
            home = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((alias.name, home) for alias in node.names)


def _data_files(
    package: ExportedPackage, problem: Problem[Any], modules: dict[str, Path]
) -> dict[str, Path]:
    """The files beside the modules that their strings name, and those that a trial has missed.

    A trial alone would not do: with its files missing, a `glob` is empty and raises nothing.
    """
    private = [cache_root(), problem.solutions, problem.statement]
    private += [each.path for each in programs_of(problem)]
    found: dict[str, Path] = {}
    for name, file in modules.items():
        top, patterns = file.parents[name.count("/")], {*_patterns(file), *package.data_files}
        private += [top / each for each in ("solutions", "submissions", "build", "run")]
        barred = {Path(each).resolve() for each in private if each}
        # The top of an installed problem is site-packages, which is none of its business.
        is_own = bool(package.loaded.path) and package.loaded.path == top / "problem.py"
        for folder in {file.parent, top} if is_own else {file.parent}:
            for pattern in patterns:
                for path in _matches(folder, pattern.split("/"), barred):
                    found[str(path.relative_to(top))] = path
    return {name: path for name, path in found.items() if name not in modules}


def _patterns(file: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(read_bytes(file))):
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(node, ast.JoinedStr):
            parts = (each.value if isinstance(each, ast.Constant) else "*" for each in node.values)
            text = "".join(map(str, parts))
        if isinstance(text, str) and len(text) < 200 and any(map(str.isalnum, text)):
            text = text.removeprefix("./")
            if "*" not in text or "." in text or "/" in text:
                yield text


def _matches(folder: Path, parts: list[str], barred: set[Path]) -> Iterator[Path]:
    """A folder that matches is taken whole. Hidden files, and links that lead out, never are."""
    for path in sorted(folder.iterdir()):
        is_named = not parts or path.name == parts[0] or fnmatchcase(path.name, parts[0])
        if not is_named or is_litter(path.name) or (real := path.resolve()) in barred:
            continue
        if path.is_symlink() and not (
            path.is_file() and real.parent == folder.resolve() and not is_litter(real.name)
        ):
            continue
        if path.is_file() and len(parts) <= 1:
            yield path
        elif path.is_dir() and not any((path / mark).exists() for mark in _OUTPUT_MARKS):
            yield from _matches(path, [each for each in parts[1:] if each], barred)
