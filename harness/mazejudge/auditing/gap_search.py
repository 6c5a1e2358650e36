"""Searches for inputs that tell survivors from a correct solution, and that reach missed goals.

Survivors take turns in rounds, each longer than the last, until the time is spent. A turn first
tries the inputs found so far, since one usually kills many; only then does it search.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, count
from random import Random
from typing import Any

from mazejudge.auditing.kills import killers
from mazejudge.auditing.targets import Builder, Target
from mazejudge.base.hashing import content_key
from mazejudge.stressing.hunt import Budget, Hunt
from mazejudge.stressing.stream import Stream
from mazejudge.testsets.case import TestCase
from mazejudge.testsets.drawing import Example, derive_seed
from mazejudge.testsets.mending import stored

_FIRST_ROUND_CASES = 200
_MOST_ROUND_CASES = 6400
_SHRINK_SECONDS = 1.0
_SLOW_TURN_SECONDS = 20

# A target's index, the round, and the inputs found that it has not yet met.
_Turn = tuple[int, int, list[TestCase]]


@dataclass(kw_only=True)
class GapSearch:
    builder: Builder
    targets: Sequence[Target]
    seed: int
    found: dict[str, TestCase] = field(default_factory=dict)
    killed_by: dict[int, str] = field(default_factory=dict)
    cases_tried: dict[int, int] = field(default_factory=dict)

    def reach_goals(self, goals: set[str], deadline: float) -> None:
        problem = self.builder.loaded.require_problem()
        coverage, stream = problem.coverage, Stream(problem, self.seed)
        if coverage is None or not stream.families:
            return
        oracle, rng, missing = self.builder.oracle, Random(self.seed), set(goals)
        small = (drawn for number in range(4) for drawn in stream.block(number, oracle))
        large = (stream.draw(each, rng, stream.largest(each)) for each in stream.hardest_first)
        rest = (drawn for number in count(4) for drawn in stream.block(number, oracle))
        for drawn in chain(small, large, rest):
            if not missing or time.monotonic() > deadline:
                return
            if reached := missing.intersection(coverage.reached(drawn.example.value)):
                missing -= reached
                self._keep(_as_test(drawn.example, drawn.family))

    def kill(self, survivors: list[int], deadline: float) -> None:
        context = self.builder.context
        met = dict.fromkeys(survivors, 0)

        def turns() -> Iterator[_Turn]:
            for number in count():
                left = [index for index in survivors if index not in self.killed_by]
                for index in left:
                    if time.monotonic() > deadline:
                        return
                    news, met[index] = list(self.found.values())[met[index] :], len(self.found)
                    yield index, number, news
                if not left:
                    return

        def work(turn: _Turn) -> tuple[int, int, TestCase | None]:
            return turn[0], *self._take_turn(turn, deadline)

        with closing(context.on_cores(work, turns())) as results:
            for index, tried, test in results:
                self.cases_tried[index] = self.cases_tried.get(index, 0) + tried
                if test and index not in self.killed_by:
                    self.killed_by[index] = self._keep(test)
                context.progress(
                    "Searching for what kills survivors", len(self.killed_by), len(survivors)
                )

    def _take_turn(self, turn: _Turn, deadline: float) -> tuple[int, TestCase | None]:
        index, number, news = turn
        target = self.targets[index]
        if names := killers(self.builder, target, news, enough=1):
            return len(news), next(test for test in news if test.name == names[0])
        built, seconds = self.builder.built(target), deadline - time.monotonic()
        budget = Budget(
            seed=derive_seed(self.seed, number, index),
            seconds=min(seconds, _SLOW_TURN_SECONDS) if target.is_slow else seconds,
            cases=min(_FIRST_ROUND_CASES << min(number, 9), _MOST_ROUND_CASES),
            shrink_seconds=_SHRINK_SECONDS,
        )
        hunt = Hunt(
            oracle=self.builder.oracle,
            open_subject=lambda: built.open(self.builder.oracle),
            budget=budget,
            context=self.builder.context,
            limits=built.limits,
            keeps_costly_inputs=True,
        )
        if target.is_slow:
            hunt.for_slowness(with_growth=False)
        else:
            hunt.for_failure(jobs=1)
        tried, finding = len(news) + len(hunt.tally.seen), hunt.finding
        # A test must reject it every time, on any machine.
        if finding is None or finding.flaky or finding.trial.close:
            return tried, None
        return tried, _as_test(finding.example, finding.family)

    def _keep(self, test: TestCase) -> str:
        self.found.setdefault(test.name, test)
        return test.name


def _as_test(example: Example[Any], family: str | None) -> TestCase:
    return TestCase(
        name=f"found/{content_key(example.text)}",
        input_path=stored(example.text, ".in"),
        answer_path=stored(example.answer, ".ans"),
        family=family,
    )
