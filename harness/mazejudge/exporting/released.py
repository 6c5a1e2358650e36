"""Recognises the files of an export by release 0.1.0, which kept no record of what it wrote.

A file is ours only if we can make it again from the problem, or know its hash.
"""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import yaml

from mazejudge.base.errors import UsageError
from mazejudge.base.hashing import sha256
from mazejudge.exporting.formats import Exporter
from mazejudge.exporting.kattis import write_domjudge
from mazejudge.exporting.package import Files, contents
from mazejudge.loading.about import About
from mazejudge.model.comparison import Comparison

# Its copies of our modules, its `build`, and its two `main.py` without the problem's imports.
_HASHES = {
    "__init__.py": ("f60954bd4c341d86",),
    "comparison.py": ("ed3417c9a35f4298",),
    "decoding.py": ("e7db2985d167adc3",),
    "errors.py": ("4f68ca706d60954e",),
    "picture.py": ("2ba92ddc7ee2bfac",),
    "problem.py": ("e35339dea04fe831",),
    "programs/__init__.py": ("5bc553021258fef5",),
    "programs/origin.py": ("e29e5df31aba684b",),
    "programs/program.py": ("d752c7463c1df004",),
    "reader.py": ("7a47d2914cee7be8",),
    "build": ("aa0a38b5ebaf9eb9",),
    "main.py": ("4da8531b3d7630f7", "6fce82ac0f976572"),
}
_PROBLEM_IMPORT = re.compile(
    rb"(?m)^(?:from (?!mazejudge |pathlib )[\w.]+ import \w+(?: as \w+)?"
    rb"|(?:read|check) = (?:PROBLEM\.\w+|Reader\.rest))?\n"
)
_PYTHON_PROGRAM = re.compile(
    r"(?:(?:input_)?validators/read|output_validators/check|output_validator)/(?:mazejudge/)?(.*)"
)


class ReleasedExport:
    def __init__(self, exporter: Exporter) -> None:
        self._exporter = exporter

    def has(self, name: str, read: Callable[[], bytes]) -> bool:
        if (inner := _PYTHON_PROGRAM.fullmatch(name)) and inner[1] in _HASHES:
            data = _PROBLEM_IMPORT.sub(b"", read()) if inner[1] == "main.py" else read()
            if sha256(data)[:16] in _HASHES[inner[1]]:
                return True
        known = (contents(files[name]) for files in self._versions if name in files)
        if name.startswith("problem_statement/"):  # Its LaTeX had other spacing.
            return any(data.split() == read().split() for data in known)
        return any(data == read() for data in known)

    @cached_property
    def _versions(self) -> list[Files]:
        return [self._exporter.package().files, *self._as_released()]

    def _as_released(self) -> Iterator[Files]:
        """It knew nothing of `About`, took every statement for English, and had no margins."""
        blank = self._exporter.blank
        problem = blank.loaded.problem
        loaded = replace(blank.loaded, read_about=None, is_verbatim=False)
        title = (problem and problem.title) or loaded.name
        package = blank.emptied(loaded=loaded, about=About(), title=title)
        with suppress(UsageError):
            if package.format == "domjudge":
                write_domjudge(package, flattens=False)
            else:
                self._exporter.write(package)
            files = package.files
            if problem and problem.statement and Path(problem.statement).suffix == ".tex":
                names = ("problem_statement/problem.en.tex", "statement/problem.en.tex")
                files |= dict.fromkeys((*names, "statement.tex"), Path(problem.statement))
            if "init.yml" in files:
                config = yaml.safe_load(contents(files["init.yml"]))
                package.add_yaml("init.yml", _released_init(config, package.rules.checkers))
            yield files


def _released_init(config: dict[str, Any], checkers: tuple[object, ...]) -> dict[str, Any]:
    tests = config["test_cases"]
    if any("batched" in each for each in tests):
        tests.sort(key=lambda each: "batched" in each)
    if checkers and isinstance(comparison := checkers[0], Comparison):
        absolute, relative = comparison.absolute_tolerance, comparison.relative_tolerance
        is_exact = comparison.exact or comparison.space_sensitive
        config["checker"] = "identical" if is_exact else "standard"
        if tolerance := absolute or relative:
            mode = "default" if absolute and relative else "absolute" if absolute else "relative"
            arguments = {"precision": round(-math.log10(tolerance)), "error_mode": mode}
            config["checker"] = {"name": "floats", "args": arguments}
    return {k: v for k, v in config.items() if k not in ("binary_data", "output_limit_length")}
