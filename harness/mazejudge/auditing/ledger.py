"""The account of one audit: what each test catches, what survives, and what would mend that."""

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from mazejudge.auditing.kills import Test, all_killers, killers, small_cover
from mazejudge.auditing.pursuit import Pursuit
from mazejudge.auditing.results import AuditResult, Survivor
from mazejudge.auditing.targets import Target
from mazejudge.problem import Problem
from mazejudge.progress import Progress
from mazejudge.running.compiler import Compiler

Catch = int | str
"""What a test catches: a target, by its index, or a goal."""


@dataclass
class Ledger:
    problem: Problem[Any]
    compiler: Compiler
    targets: list[Target]
    old: list[Test]
    seed: int
    jobs: int
    progress: Progress
    killers: dict[int, list[str]] = field(default_factory=dict)
    catches: dict[str, set[Catch]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.goals = tuple(self.problem.coverage.goals) if self.problem.coverage else ()
        self.pursuit = Pursuit(
            problem=self.problem, compiler=self.compiler, targets=self.targets, seed=self.seed
        )

    @property
    def survivors(self) -> list[int]:
        return [index for index, names in self.killers.items() if not names]

    @property
    def missed_goals(self) -> list[str]:
        reached = set().union(*self.catches.values())
        return [goal for goal in self.goals if goal not in reached]

    def label(self, catch: Catch) -> str:
        return f"goal: {catch}" if isinstance(catch, str) else self.targets[catch].name

    def measure(self, enough: int) -> None:
        self.killers = self._killers(range(len(self.targets)), self.old, enough)
        self.catches = self._catches(self.old, self.killers, self.goals)

    def pursue(self, seconds: float) -> None:
        started = time.monotonic()
        self.progress("Searching for missed goals", 0, None)
        self.pursuit.reach_goals(set(self.missed_goals), started + seconds / 4)
        if any(family.stress_weight for family in self.problem.families):
            self.pursuit.kill(self.survivors, started + seconds, self.jobs, self.progress)
        # Time can run out before a survivor has met every input that was found.
        found = list(self.pursuit.found.values())
        unmet = [index for index in self.survivors if index not in self.pursuit.killed_by]
        quick = [test for test in found if not test.is_large]
        for index, names in self._killers(unmet, quick, 1).items():
            if names:
                self.pursuit.killed_by[index] = names[0]

    def choose(
        self, harden: bool, minimize: bool
    ) -> tuple[list[Test], list[Test], dict[str, set[Catch]]]:
        """The old cases to keep, the new ones to add, and what each of those catches."""
        found = sorted(self.pursuit.found.values() if harden else (), key=lambda t: len(t.text))
        killed_by = self.pursuit.killed_by if harden else {}
        quick = [test for test in found if not test.is_large]
        table = self._killers(
            [i for i in killed_by if not self.targets[i].is_slow], quick, len(quick)
        )
        table = {index: [*table.get(index, []), name] for index, name in killed_by.items()}
        catches = self._catches(found, table, self.missed_goals)
        added = small_cover(catches)
        samples = {text.encode() for text in self.problem.samples}
        kept = small_cover(self.catches, [test.name for test in self.old if test.text in samples])
        return (
            [test for test in self.old if test.name in kept or not minimize],
            [test for test in found if test.name in added],
            catches,
        )

    def result(self) -> AuditResult:
        mutants = [index for index in self.killers if self.targets[index].line]
        alive = [index for index in self.survivors if self.targets[index].line]
        accepted = [index for index in self.survivors if not self.targets[index].line]
        gaps: list[Catch] = [*accepted, *(i for i in alive if i in self.pursuit.killed_by)]
        entries = len(self.killers) - len(mutants)
        return AuditResult(
            problem=self.problem.name,
            seed=self.seed,
            tests=len(self.old),
            mutants=len(mutants),
            killed=len(mutants) - len(alive),
            survivors=tuple(map(self._survivor, alive)),
            catalogue=entries,
            catalogue_rejected=entries - len(accepted),
            catalogue_survivors=tuple(map(self._survivor, accepted)),
            goals=len(self.goals),
            missed_goals=tuple(self.missed_goals),
            redundant_tests=tuple(self._redundant()),
            gaps=tuple(self.label(gap) for gap in [*gaps, *self.missed_goals]),
        )

    def _redundant(self) -> list[str]:
        counts = Counter(catch for catches in self.catches.values() for catch in catches)
        return [name for name, own in self.catches.items() if all(counts[c] > 1 for c in own)]

    def _survivor(self, index: int) -> Survivor:
        target = self.targets[index]
        test = self.pursuit.found.get(self.pursuit.killed_by.get(index, ""))
        return Survivor(
            file=target.file,
            line=target.line,
            column=target.column,
            change=target.change,
            distinguished=test is not None,
            inputs_tried=self.pursuit.cases_tried.get(index, 0),
            input=test.text.decode() if test and not test.is_large else None,
        )

    def _killers(
        self, indices: Iterable[int], tests: list[Test], enough: int
    ) -> dict[int, list[str]]:
        if not tests:
            return {}

        def find(index: int) -> list[str] | None:
            return killers(self.problem, self.compiler, self.targets[index], tests, enough)

        return all_killers(find, list(indices), self.jobs, self.progress)

    def _catches(
        self, tests: list[Test], table: dict[int, list[str]], goals: Iterable[str]
    ) -> dict[str, set[Catch]]:
        coverage, wanted = self.problem.coverage, set(goals)
        catches: dict[str, set[Catch]] = {test.name: set() for test in tests}
        if coverage and wanted:
            for test in tests:
                reached = coverage.reached(self.problem.parse(test.text))
                catches[test.name] |= wanted.intersection(reached)
        for index, names in table.items():
            for name in names:
                catches[name].add(index)
        return catches
