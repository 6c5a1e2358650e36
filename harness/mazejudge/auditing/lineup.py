"""Gathers an audit's targets, after making sure that the solutions behind the mutants are right."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from mazejudge.auditing.kills import Test
from mazejudge.auditing.mutations import MUTABLE_LANGUAGES
from mazejudge.auditing.targets import Target, mutants_of, open_bench
from mazejudge.catalogue import Solution, catalogue
from mazejudge.errors import JudgeError, UsageError
from mazejudge.files import StrPath
from mazejudge.problem import Problem
from mazejudge.progress import Progress
from mazejudge.running.compiler import CompileError, Compiler
from mazejudge.running.languages import load_languages
from mazejudge.running.limits import LimitOptions, Limits
from mazejudge.running.sources import Source, load_source
from mazejudge.running.toolchain import MissingTool
from mazejudge.stressing.subjects import Contestant
from mazejudge.verdict import TOO_COSTLY, Verdict

_MEASURABLE_SECONDS = 0.05


class Lineup:
    def __init__(
        self,
        problem: Problem[Any],
        tests: Sequence[Test],
        compiler: Compiler,
        options: LimitOptions,
    ) -> None:
        self._problem = problem
        self._tests = tests
        self._compiler = compiler
        self._options = options
        self._languages = load_languages()
        self.targets: list[Target] = []
        self.notes: list[str] = []

    def gather(self, given: Iterable[StrPath], progress: Progress) -> None:
        """The catalogue, and mutants of `given` and of one own solution in each language."""
        originals = {os.fspath(path): self._given_source(path) for path in given}
        own: dict[str, tuple[str, Source]] = {}
        for solution in catalogue(self._problem):
            if (source := self._installed_source(solution)) is None:
                continue
            if not solution.is_correct:
                if Verdict.AC in solution.verdicts:
                    continue  # It may pass, so a set that lets it has no gap.
                is_slow = solution.verdicts <= set(TOO_COSTLY)
                target = Target(
                    file=solution.name,
                    change=solution.description,
                    source=source,
                    limits=self._limits(source),
                    is_slow=is_slow,
                    may_run_warm=not is_slow,
                )
                self.targets.append(target)
            elif source.language.name in MUTABLE_LANGUAGES:
                own.setdefault(source.language.name, (solution.name, source))
        originals |= own.values()
        for done, (file, source) in enumerate(originals.items()):
            progress("Making mutants", done, len(originals))
            self._add_mutants(file, source)

    def _given_source(self, path: StrPath) -> Source:
        source = load_source(path, self._languages)
        if source.language.name not in MUTABLE_LANGUAGES:
            raise UsageError(f"{path} is {source.language.name}: mutants need Python, C++ or Java")
        self._compiler.toolchain(source.language)
        return source

    def _installed_source(self, solution: Solution) -> Source | None:
        try:
            source = solution.origin.bundle.source(self._languages)
            self._compiler.toolchain(source.language)
        except MissingTool as error:
            if (note := f"the problem's solutions are left out where {error}") not in self.notes:
                self.notes.append(note)
            return None
        return source

    def _limits(self, source: Source) -> Limits:
        return self._options.for_problem(self._problem, source.language.allowance)

    def _add_mutants(self, file: str, source: Source) -> None:
        limits = self._limits(source)
        try:
            original = Contestant.build(
                self._compiler, source, limits, source.language.warm != "native"
            )
        except CompileError as error:
            raise UsageError(f"{file} does not compile:\n{error}") from error
        fault, seconds, warm = self._rehearse(original)
        if fault:
            raise UsageError(f"mutants need a correct solution, but {file} gets {fault}")
        targets, unswitched = mutants_of(file, source, limits, self._compiler)
        if unswitched:
            # The switches cost time, which must not be what kills a mutant.
            roomy = replace(limits, cpu_seconds=10 * limits.cpu_seconds)
            fault, switched_seconds, warm = self._rehearse(replace(unswitched, limits=roomy))
            if fault:
                raise JudgeError(f"{file} with its mutants switched off gets {fault}")
            overhead = max(1, switched_seconds / max(seconds, _MEASURABLE_SECONDS))
            limits = replace(limits, cpu_seconds=overhead * limits.cpu_seconds)
        for target in targets:
            built = replace(target.built, limits=limits) if target.built else None
            self.targets.append(replace(target, built=built, may_run_warm=warm))

    def _rehearse(self, contestant: Contestant) -> tuple[str | None, float, bool]:
        """Its first failure on the tests, its longest time, and whether warm runs were faithful."""
        longest = 0.0
        with open_bench(self._problem, contestant) as (_, subject):
            for test in self._tests:
                example = test.example
                if test.is_large:
                    trial = subject.trial(example)
                    longest, failed = max(longest, trial.cpu_seconds), trial.if_failed()
                else:
                    failed = subject.failed_trial(example)
                if failed:
                    return f"{failed.verdict} on {test.name}: {failed.message}", longest, False
            return None, longest, subject.is_quick
