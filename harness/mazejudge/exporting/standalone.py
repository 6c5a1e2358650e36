"""Validators that need no mazejudge: folders with the `build` and `run` scripts of Kattis."""

import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from mazejudge.base.errors import UsageError
from mazejudge.exporting.package import ExportedPackage, Files, safe_name
from mazejudge.model.problem import Problem, whole_text
from mazejudge.model.program import Program
from mazejudge.running.built import limit_values
from mazejudge.running.imports import imported_files, imported_packages
from mazejudge.running.languages import SCRIPTS
from mazejudge.running.limits import Limits
from mazejudge.running.toolchain import fill

# What defining a problem and reading an input take. These use only the standard library.
_OUR_MODULES = (
    *("__init__", "base/__init__", "base/errors", "base/files", "base/hashing", "base/text"),
    *("model/__init__", "model/bundle", "model/comparison", "model/picture", "model/problem"),
    *("model/program", "model/reader"),
)
_START = '#!/bin/sh\nhere=$(dirname "$0")\n'
_VALIDATE = """\
import sys

from mazejudge import InvalidInput, Reader
from mazejudge.model.reader import read_whole
{imports}

reader = Reader(sys.stdin.buffer.read())
try:
    read_whole(read, reader)
    faults = reader.form_faults
except InvalidInput as fault:
    faults = [fault]
print(*faults, sep="\\n", file=sys.stderr)
sys.exit(43 if faults else 42)
"""
_CHECK = """\
import sys
from pathlib import Path

from mazejudge import Reader
{imports}

given, answer = (Path(name).read_bytes() for name in sys.argv[1:3])
texts = [data.decode(errors="replace") for data in (answer, sys.stdin.buffer.read())]
fault = check(read(Reader(given)), *texts)
if fault is not None:
    Path(sys.argv[3], "judgemessage.txt").write_text(fault + "\\n", encoding="utf-8")
sys.exit(42 if fault is None else 43)
"""
_VERDICT = """\
code=$?
grep -q -e '^Traceback' -e '^Exception in thread' "$3/judgemessage.txt" && exit 1
case $code in 0) ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac
"""


def input_validators(package: ExportedPackage) -> dict[str, Files]:
    problem, found = package.loaded.problem, {}
    if problem and problem.read is not whole_text:
        found["read"] = _python_program(package, problem, _VALIDATE, "read")
    for number, validator in enumerate(problem.validators if problem else (), 1):
        files, command = _built(package, validator, "program")
        call = f"{command} {shlex.join(validator.arguments)}"
        ending = (
            f"exec {call}\n" if validator.protocol == "kattis" else f"{call} && exit 42\nexit 43\n"
        )
        found[f"{safe_name(validator.name)}{number}"] = _with_scripts(files, ending)
    if len({test.validators for test in package.loaded.tests}) > 1:
        package.notes.append(
            "the validators' arguments differ by group; all groups get the last one's"
        )
    if not found:
        package.notes.append("the problem has no input validator, so the package has none")
    return found


def output_validator(package: ExportedPackage) -> Files:
    """For a problem that has a checker or an interactor."""
    rules, problem = package.rules, package.loaded.problem
    if len(rules.checkers) > 1:
        package.refuse("several checkers")
    if len(rules.programs) < len(rules.checkers) + bool(rules.interactor):
        if rules.interactor or problem is None:
            package.refuse("an interactor whose output is checked in Python")
        return _python_program(package, problem, _CHECK, "read", "check")
    files: Files = {}
    script = "" if rules.interactor else 'cat >"$3/output"\n'
    for program in reversed(rules.programs):
        own, command = _built(
            package, program, "interactor" if program is rules.interactor else "checker"
        )
        files, arguments = files | own, shlex.join(program.arguments)
        if program.protocol == "kattis":
            return _with_scripts(files, f'exec {command} "$1" "$2" "$3" {arguments}\n')
        script += f'{command} "$1" "$3/output" "$2" {arguments} 2>"$3/judgemessage.txt"\n{_VERDICT}'
    return _with_scripts(files, f"{script}exit 42\n")


def _built(package: ExportedPackage, program: Program, folder: str) -> tuple[Files, str]:
    """Its files in that folder, with a `build` script; and the command that then runs it."""
    bundle, language = package.prepared(program)
    files: Files = {f"{folder}/{name}": data for name, data in bundle.files.items()}
    if bundle.language == SCRIPTS:
        return files, f'"$here"/{folder}/run'
    values = limit_values(Limits(cpu_seconds=1, memory_mib=1024))
    values |= {"source": bundle.main, "main": Path(bundle.main).stem, "program": "\0"}
    if language.compile and not any("{drivers}" in word for word in language.compile):
        words = [word for word in language.compile if word not in language.optional_flags]
        command = shlex.join(fill(word, values) for word in (*words, *bundle.arguments))
        files[f"{folder}/build"] = f"#!/bin/sh\nexec {command}\n".encode()
    command = shlex.join(fill(word, values) for word in language.run)
    return files, command.replace("\0", f"'\"$here\"'/{folder}")


def _with_scripts(files: Files, run: str) -> Files:
    builds = [name.partition("/")[0] for name in files if name.partition("/")[2] == "build"]
    build = "".join(f'(cd "$here"/{folder} && ./build) || exit\n' for folder in builds)
    return files | {"build": (_START + build).encode(), "run": (_START + run).encode()}


def _python_program(
    package: ExportedPackage, problem: Problem[Any], template: str, *roles: str
) -> Files:
    home = Path(__file__).parents[1]
    files: Files = {f"mazejudge/{name}.py": home / f"{name}.py" for name in _OUR_MODULES}
    modules: dict[str, Path] = {}
    if file := package.loaded.path:
        modules = {file.name: file, **imported_files(file, file.parent)}
        imports = ["from problem import PROBLEM\n", *(f"{role} = PROBLEM.{role}" for role in roles)]
    else:
        imports = [_import_of(getattr(problem, role), role, modules) for role in roles]
    own = {Path(name).parts[0].removesuffix(".py") for name in modules}
    needed = {name for path in modules.values() for name in imported_packages(path)}
    if others := sorted(needed - own - sys.stdlib_module_names - {"mazejudge"}):
        package.notes.append(
            f"the {roles[-1]} function's program needs {', '.join(others)} on the judge"
        )
    files |= modules
    files["main.py"] = template.format(imports="\n".join(imports)).encode()
    return _with_scripts(files, 'exec python3 "$here/main.py" "$@"\n')


def _import_of(function: Callable[..., object], role: str, modules: dict[str, Path]) -> str:
    """Adds the files that the import needs to `modules`."""
    if function is whole_text:
        return f"{role} = Reader.rest"
    name = getattr(function, "__name__", "")
    module = sys.modules.get(getattr(function, "__module__", ""))
    if not (
        module and module.__file__ and module.__spec__ and getattr(module, name, None) is function
    ):
        raise UsageError(
            f"`{role}` cannot be exported: define it at the top level of a module, or keep the "
            "problem in a folder's problem.py"
        )
    file = Path(module.__file__)
    top = file.parents[module.__name__.count(".") + (file.name == "__init__.py")]
    packages = [parent / "__init__.py" for parent in file.parents if top in parent.parents]
    for each in filter(Path.is_file, (file, *packages)):
        modules |= {str(each.relative_to(top)): each, **imported_files(each, top)}
    return f"from {module.__name__} import {name}" + f" as {role}" * (name != role)
