"""Validators that need no mazejudge: folders with the `build` and `run` scripts of Kattis."""

import shlex
from pathlib import Path

from mazejudge.exporting.package import ExportedPackage, Files, contents, is_script, safe_name
from mazejudge.exporting.python_program import python_checker, python_validator
from mazejudge.exporting.scores import gives_scores
from mazejudge.model.problem import whole_text
from mazejudge.model.program import Program
from mazejudge.running.built import limit_values
from mazejudge.running.languages import SCRIPTS
from mazejudge.running.limits import Limits
from mazejudge.running.toolchain import fill

_START = '#!/bin/sh\nhere=$(dirname "$0")\n'
# A judge runs it from a read-only folder, where Python would compile it anew for every test.
_COMPILE_PYTHON = 'python3 -m compileall -qq --invalidation-mode checked-hash "$here" || true\n'
_VERDICT = """\
code=$?
grep -q -e '^Traceback' -e '^Exception in thread' "$3/judgemessage.txt" && exit 1
case $code in 0) ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac
"""
_ABSOLUTE_PATHS = """\
here=$(cd "$here" && pwd)
set -- "$(realpath "$1")" "$(realpath "$2")" "$(realpath "$3")/"
"""


def input_validators(package: ExportedPackage) -> dict[str, Files]:
    problem, found = package.loaded.problem, {}
    if problem and problem.read is not whole_text:
        found["read"] = _with_scripts(*python_validator(package, problem), _COMPILE_PYTHON)
    for number, validator in enumerate(problem.validators if problem else (), 1):
        files, command = _built(package, validator, "program")
        used = (each for test in package.loaded.tests for each in test.validators)
        calls = dict.fromkeys(each.arguments for each in used if each.path == validator.path)
        call = f"{command} {shlex.join(validator.arguments)}"
        if len({test.validators for test in package.loaded.tests}) > 1 and len(calls) > 1:
            script = _any_of(command, list(calls), validator)
            package.note(
                "the validators' arguments differ by group; the package takes an input that is "
                "valid in any group"
            )
        elif validator.protocol == "kattis":
            script = f"exec {call}\n"
        else:
            script = f"{call} && exit 42\nexit 43\n"
        if _has_data(package, validator):
            script = f'here=$(cd "$here" && pwd)\ncd "$here"/program || exit\n{script}'
        found[f"{safe_name(validator.name)}{number}"] = _with_scripts(files, script)
    if not found:
        package.note("the problem has no input validator, so the package has none")
    return found


def _any_of(command: str, calls: list[tuple[str, ...]], validator: Program) -> str:
    valid = 42 if validator.protocol == "kattis" else 0
    script = """input=$(mktemp) || exit\ntrap 'rm -f "$input"' EXIT\ncat >"$input"\n"""
    for arguments in calls:
        script += f'{command} {shlex.join(arguments)} <"$input"\n[ $? = {valid} ] && exit 42\n'
    return f"{script}exit 43\n"


def output_validator(package: ExportedPackage) -> Files:
    """For a problem that has a checker or an interactor."""
    rules, problem = package.rules, package.loaded.problem
    if len(rules.checkers) > 1:
        package.refuse("several checkers")
    if len(rules.programs) < len(rules.checkers) + bool(rules.interactor):
        if rules.interactor or problem is None:
            package.refuse("an interactor whose output is checked by no program")
        return _with_scripts(*python_checker(package, problem), _COMPILE_PYTHON)
    files: Files = {}
    script = "" if rules.interactor else 'cat >"$3/output"\n'
    start = _ABSOLUTE_PATHS * any(_has_data(package, each) for each in rules.programs)
    for program in reversed(rules.programs):
        folder = "interactor" if program is rules.interactor else "checker"
        own, command = _built(package, program, folder)
        files, arguments = files | own, shlex.join(program.arguments)
        enter = f'cd "$here"/{folder} || exit\n' if start else ""
        if program.protocol == "kattis" and len(rules.programs) == 1:
            call = f'exec {command} "$1" "$2" "$3" {arguments}\n'
            return _with_scripts(files, start + enter + call)
        if program.protocol != "testlib":
            beside = " beside another program" * (program.protocol == "kattis")
            package.refuse(f"a {folder} of the {program.protocol} protocol{beside}")
        if gives_scores(package):
            package.refuse(f"a testlib {folder} that gives points")
        call = f'{command} "$1" "$3/output" "$2" {arguments} 2>"$3/judgemessage.txt"\n'
        script += enter + call + _VERDICT
    return _with_scripts(files, f"{start}{script}exit 42\n")


def flattened(files: Files) -> Files:
    """For DOMjudge, which keeps only each file's base name. `build` makes the folders again."""
    flat = {name: content for name, content in files.items() if "/" not in name}
    lines = []
    for name in sorted(files.keys() - flat.keys()):
        alias = safe_name(name.replace("/", "--"))
        while alias in flat:
            alias = f"_{alias}"
        flat[alias], place = files[name], f'"$here"/{shlex.quote(name)}'
        folder = f'"$here"/{shlex.quote(str(Path(name).parent))}'
        mode = f" && chmod +x {place}" * is_script(name, contents(files[name]))
        lines.append(f'mkdir -p {folder} && cp "$here"/{alias} {place}{mode} || exit\n')
    build = contents(files["build"]).removeprefix(_START.encode())
    return flat | {"build": (_START + "".join(lines)).encode() + build}


def _has_data(package: ExportedPackage, program: Program) -> bool:
    """Here a program starts among its own files, so it may open them by their bare names."""
    bundle, language = package.prepared(program)
    code = (*language.extensions, ".h", ".hpp")
    return any(
        name != bundle.main and name != "build" and Path(name).suffix not in code
        for name in bundle.files
    )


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
        package.tools.add(words[0])
        files[f"{folder}/build"] = f"#!/bin/sh\nexec {command}\n".encode()
    package.tools.add(language.run[0])
    command = shlex.join(fill(word, values) for word in language.run)
    return files, command.replace("\0", f"'\"$here\"'/{folder}")


def _with_scripts(files: Files, run: str, build: str = "") -> Files:
    builds = [name.partition("/")[0] for name in files if name.partition("/")[2] == "build"]
    build += "".join(f'(cd "$here"/{folder} && ./build) || exit\n' for folder in builds)
    return files | {"build": (_START + build).encode(), "run": (_START + run).encode()}
