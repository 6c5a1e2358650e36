"""A problem package, whichever format it was read from."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mazejudge.catalogue import Solution
from mazejudge.errors import UsageError
from mazejudge.files import read_bytes
from mazejudge.judging.rules import Rules
from mazejudge.judging.scoring import Group
from mazejudge.problem import Family, Problem
from mazejudge.programs.bundle import Bundle
from mazejudge.programs.program import Program
from mazejudge.reader import Reader
from mazejudge.running.compiler import CompileError
from mazejudge.running.languages import Language

UNSETTLED_SECONDS = 10
"""Stands in for a time limit that has yet to be derived."""

_QUICKEST_FIRST = (".cpp", ".cc", ".c", ".rs", ".go", ".java", ".py")


@dataclass(frozen=True, kw_only=True)
class Timing:
    to_limit: float = 2
    """The time limit is at least this many times the slowest accepted run."""
    to_too_slow: float = 1.5
    """A too-slow solution should take this many times the limit."""
    resolution: float = 1
    is_binding: bool = False
    """The format makes errors of these two, not advice."""


@dataclass(frozen=True, kw_only=True)
class PackageTest:
    name: str
    input_path: Path | None
    """None if `generator` has to make it."""
    answer_path: Path | None
    """None if the reference has to make it."""
    rules: Rules
    validators: tuple[Program, ...] = ()
    is_sample: bool = False
    generator: Program | None = None
    output_path: Path | None = None
    """An output that the checker must accept or, in `invalid_output`, reject."""


@dataclass(frozen=True, kw_only=True)
class Package:
    name: str
    title: str = ""
    format: str
    root: Path
    tests: tuple[PackageTest, ...]
    probes: Mapping[str, tuple[PackageTest, ...]] = field(default_factory=dict)
    """Cases that test the validators: `invalid_input`, `invalid_output` and `valid_output`."""
    solutions: tuple[Solution, ...] = ()
    """The setter's main one, if it is known, comes first."""
    has_main_solution: bool = False
    scoring: Group | None = None
    lower_is_better: bool = False
    time_limit_seconds: float | None
    memory_limit_mib: int
    output_limit_mib: int | None = None
    code_limit_kib: int | None = None
    timing: Timing = field(default_factory=Timing)
    languages: frozenset[str] | None = None
    includes: Mapping[str, Mapping[str, bytes]] = field(default_factory=dict)
    """Files that join each submission, by its language or as `default`."""
    statement: Path | None = None
    notes: tuple[str, ...] = ()

    @property
    def prefers_pypy(self) -> bool:
        return self.format == "kattis"

    def common_rules(self) -> Rules:
        """For an input that is in no group. The last group is usually the most general."""
        return self.tests[-1].rules

    def admitted(self, bundle: Bundle, language: Language) -> Bundle:
        name = "python" if language.name == "pypy" else language.name
        if self.languages is not None and name not in self.languages:
            raise CompileError(f"this problem does not allow {name}")
        size = sum(map(len, bundle.files.values()))
        if self.code_limit_kib and size > self.code_limit_kib << 10 and language.extensions:
            raise CompileError(
                f"the source has {size:,} bytes; the limit is {self.code_limit_kib} KiB"
            )
        files = self.includes.get(name) or self.includes.get("default")
        return bundle.with_files(files, language) if files else bundle

    def reference(self) -> Program | None:
        def rank(solution: Solution) -> int:
            suffix = solution.path.suffix
            return (
                _QUICKEST_FIRST.index(suffix) if suffix in _QUICKEST_FIRST else len(_QUICKEST_FIRST)
            )

        correct = [each for each in self.solutions if each.is_correct]
        if not correct:
            return None
        chosen = correct[0] if self.has_main_solution else min(correct, key=rank)
        return Program._at(chosen.origin, protocol="testlib", seconds=60)

    def require_reference(self) -> Program:
        reference = self.reference()
        if reference is None or not self.common_rules().is_plain or self.includes:
            raise UsageError(
                f"{self.name} has no accepted solution that answers a new input by itself, from "
                "standard input to standard output"
            )
        return reference

    def as_problem(self) -> Problem[Any]:
        """Its inputs are plain texts, which its validators judge."""
        solve: Callable[[str], str] = lambda text: self.require_reference()(text)  # noqa: E731
        with suppress(UsageError):
            solve = self.require_reference()
        samples = [test.input_path for test in self.tests if test.is_sample and test.input_path]
        return Problem(
            name=self.name,
            title=self.title,
            time_limit_seconds=self.time_limit_seconds or UNSETTLED_SECONDS,
            memory_limit_mib=self.memory_limit_mib,
            solve=solve,
            validators=self.tests[-1].validators,
            samples=[Reader(read_bytes(path)).rest() for path in samples],
            families=self._families(),
            statement=self.statement,
            _package=self,
        )

    def _families(self) -> list[Family[Any]]:
        """The first and last call of each generator. Another argument gives it a new seed."""
        calls: dict[Path, list[Program]] = {}
        for test in self.tests:
            if test.generator:
                calls.setdefault(test.generator.path, []).append(test.generator)
        families: dict[str, Family[Any]] = {}
        for programs in calls.values():
            for number, call in enumerate(dict.fromkeys([programs[0], programs[-1]]), 1):
                program = Program._at(
                    call._origin,
                    *call.arguments,
                    "{seed}",
                    protocol="testlib",
                    seconds=call.seconds,
                )
                program.name = f"{call.name}-{number}"
                family: Family[Any] = Family(program, 1, 1, stress_weight=1 if number == 1 else 0.1)
                families[family.name] = family
        return list(families.values())
