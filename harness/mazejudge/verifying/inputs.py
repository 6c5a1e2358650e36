"""The checks of a problem's inputs and of what validates them."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from mazejudge.errors import InvalidInput, JudgeError, MazejudgeError
from mazejudge.files import read_bytes
from mazejudge.judging.engine import Engine
from mazejudge.judging.records import file_hash
from mazejudge.judging.suite import Suite
from mazejudge.packages.package import PackageTest
from mazejudge.problem import Problem
from mazejudge.programs.program import Program
from mazejudge.programs.protocols import input_fault
from mazejudge.programs.scope import current_desks
from mazejudge.registry import problem_key
from mazejudge.running.streams import Content
from mazejudge.running.toolchain import MissingTool
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.folder import MENDED
from mazejudge.verifying.damage import OF_INPUTS
from mazejudge.verifying.probing import Probe, counts, run_probes
from mazejudge.verifying.results import Check

_DAMAGED_CASES = 2


class Inputs:
    def __init__(self, suite: Suite, engine: Engine) -> None:
        self._suite = suite
        self._engine = engine
        self._tests = {test.name: test for test in suite.package.tests} if suite.package else {}
        self._unusable: dict[str, str] = {}
        self._invalid: set[str] = set()

    def validity(self) -> Check:
        suite, package = self._suite, self._suite.package
        summary = f"all {len(suite.cases):,} are valid"
        warnings = [note for note in suite.notes if note.startswith(MENDED)]
        probes: list[Probe] = []
        if package:
            is_verbatim = package.format == "kattis"  # Polygon converts line ends itself.
            paths = {
                case.name: (is_verbatim and case.original_path) or case.input_path
                for case in suite.cases
            }
            probes = self._run(
                self._probe(name, self._tests[name], path) for name, path in paths.items()
            )
        failures = [
            f"{each.label}: {each.fault or each.error}"
            for each in probes
            if each.fault or each.error
        ]
        if package and package.format == "kattis":  # Kattis would not mend them.
            failures, warnings = [*failures, *warnings], []
        self._invalid = {each.label for each in probes if each.fault or each.error}
        if not self._has_validator:
            summary, warnings = "not checked", [*warnings, "there is no validator that can be run"]
        elif self._invalid:
            summary = f"{len(self._invalid):,} of {len(suite.cases):,} are invalid"
        ran, reused = counts(probes)
        warnings += self._unusable.values()
        return Check(
            name="inputs",
            summary=summary,
            failures=failures,
            warnings=warnings,
            ran=ran,
            reused=reused,
        )

    def duplicates(self) -> Check:
        """A group that scores may repeat another's case, and a secret case may repeat a sample."""
        suite, same = self._suite, defaultdict(list)
        for case in suite.cases:
            rules = suite.rules_for(case)
            group = os.path.dirname(case.name) if suite.scoring else ""
            digest = case.hashes[0] if case.hashes else file_hash(case.input_path)
            same[digest, rules.arguments, rules.files, group].append(case)
        failures, warnings = [], []
        for cases in (each for each in same.values() if len(each) > 1):
            plain = [case for case in cases if not os.path.islink(case.input_path)]
            is_repeat = len({case.is_sample for case in plain}) < len(plain)
            listed = f"{' and '.join(case.name for case in cases[:5])} have the same input"
            if is_repeat:
                failures.append(listed)
            elif len(plain) > 1:
                warnings.append(listed)
        summary = "some inputs repeat" if failures or warnings else "no input repeats"
        return Check(name="duplicates", summary=summary, failures=failures, warnings=warnings)

    def strictness(self) -> Check:
        if not self._has_validator:
            return Check(name="validator", summary="there is none", skipped=True)
        cases = smallest([case for case in self._suite.cases if case.name not in self._invalid])
        damaged = self._run(probe for case in cases for probe in self._damaged(case))
        given = self._suite.package.probes.get("invalid_input", ()) if self._suite.package else ()
        meant = self._run(self._probe(test.name, test, str(test.input_path)) for test in given)
        failures = [f"it accepts {each.label}" for each in meant if not (each.fault or each.error)]
        warnings: list[str] = []
        for damage in OF_INPUTS:
            tried = [each for each in damaged if each.label == damage.name]
            if tried and not any(each.fault or each.error for each in tried):
                (failures if damage.is_gross else warnings).append(f"it accepts {damage.name}")
        errors = (each for each in (*damaged, *meant) if each.error)
        warnings += {each.label: f"on {each.label}, {each.error}" for each in errors}.values()
        rejected = sum(bool(each.fault or each.error) for each in (*damaged, *meant))
        ran, reused = counts([*damaged, *meant])
        summary = f"rejects {rejected} of {ran + reused} damaged inputs"
        return Check(
            name="validator",
            summary=summary,
            failures=failures,
            warnings=warnings,
            ran=ran,
            reused=reused,
        )

    @property
    def _has_validator(self) -> bool:
        if self._suite.package:
            return bool(self._usable(self._suite.package.tests[-1].validators))
        return bool(self._suite.problem and self._suite.problem._is_validated)

    def _run(self, probes: Iterator[Probe]) -> list[Probe]:
        return run_probes(self._engine, "Validating", probes) if self._has_validator else []

    def _damaged(self, case: ReadyCase) -> Iterator[Probe]:
        data, problem = read_bytes(case.input_path), self._suite.problem
        assert problem
        for damage in OF_INPUTS:
            if (spoilt := damage.apply(data)) == data:
                continue
            if self._suite.package:
                yield self._probe(damage.name, self._tests[case.name], spoilt)
            else:
                yield Probe(
                    damage.name,
                    (problem_key(problem), spoilt),
                    partial(_own_fault, problem, spoilt),
                )

    def _probe(self, label: str, test: PackageTest, given: bytes | str) -> Probe:
        validators = self._usable(test.validators)
        content = given if isinstance(given, bytes) else file_hash(given)
        key = ("validate", content, test.rules.key, *(each._key() for each in validators))
        return Probe(label, key, partial(_first_fault, validators, given, test.rules.files))

    def _usable(self, validators: Sequence[Program]) -> list[Program]:
        for validator in validators:
            if str(validator.path) not in self._unusable:
                try:
                    current_desks().build(validator)
                except MissingTool as error:
                    self._unusable[str(validator.path)] = (
                        f"{validator.path.name} is not run: {error}"
                    )
        return [each for each in validators if str(each.path) not in self._unusable]


def smallest(cases: list[ReadyCase], count: int = _DAMAGED_CASES) -> list[ReadyCase]:
    return sorted(cases, key=lambda case: os.path.getsize(case.input_path))[:count]


def _first_fault(
    validators: list[Program], given: Content, files: tuple[tuple[str, bytes], ...]
) -> str | None:
    return next(filter(None, (input_fault(each, given, dict(files)) for each in validators)), None)


def _own_fault(problem: Problem[Any], data: bytes) -> str | None:
    try:
        return next((str(fault) for fault in problem.inspect(data)[1]), None)
    except InvalidInput as fault:
        return str(fault)
    except MazejudgeError:
        raise
    except Exception as error:
        raise JudgeError(f"`read` crashes, where it should call `fail`: {error!r}") from error
