"""Searches for inputs that tell survivors from a correct solution, and that reach missed goals.

Survivors take turns in rounds, each longer than the last, until the time is spent. A turn first
tries the inputs found so far, since one usually kills many; only then does it search.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from itertools import chain, count
from random import Random
from typing import Any

from mazejudge.auditing.kills import Test, killers
from mazejudge.auditing.targets import Target, open_bench
from mazejudge.problem import Problem
from mazejudge.progress import Progress, silent
from mazejudge.running.compiler import Compiler
from mazejudge.stressing.hunt import Hunt
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.stream import Stream
from mazejudge.testsets.drawing import derive_seed
from mazejudge.workers import ordered_map

_FIRST_ROUND_CASES = 200
_MOST_ROUND_CASES = 6400
_SHRINK_SECONDS = 1.0
_SLOW_TURN_SECONDS = 20

# A target's index, the round, and the inputs found that it has not yet met.
_Turn = tuple[int, int, list[Test]]


@dataclass(kw_only=True)
class Pursuit:
    problem: Problem[Any]
    compiler: Compiler
    targets: Sequence[Target]
    seed: int
    found: dict[str, Test] = field(default_factory=dict)
    killed_by: dict[int, str] = field(default_factory=dict)
    cases_tried: dict[int, int] = field(default_factory=dict)

    def reach_goals(self, goals: set[str], deadline: float) -> None:
        coverage, stream = self.problem.coverage, Stream(self.problem, self.seed)
        if coverage is None or not stream.families:
            return
        oracle, rng, missing = Oracle(self.problem), Random(self.seed), set(goals)
        small = (drawn for number in range(4) for drawn in stream.block(number, oracle))
        large = (stream.draw(each, rng, stream.largest(each)) for each in stream.hardest_first)
        rest = (drawn for number in count(4) for drawn in stream.block(number, oracle))
        for drawn in chain(small, large, rest):
            if not missing or time.monotonic() > deadline:
                return
            if reached := missing.intersection(coverage.reached(drawn.example.value)):
                missing -= reached
                self._keep(drawn.example.text, drawn.example.answer, drawn.family)

    def kill(self, survivors: list[int], deadline: float, jobs: int, progress: Progress) -> None:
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

        def work(turn: _Turn) -> tuple[int, int, Test | None]:
            return turn[0], *self._take_turn(turn, deadline)

        with closing(ordered_map(lambda: nullcontext(work), turns(), jobs, pinned=True)) as results:
            for index, tried, test in results:
                self.cases_tried[index] = self.cases_tried.get(index, 0) + tried
                if test and index not in self.killed_by:
                    self.killed_by[index] = self._keep(test.text, test.answer, test.family)
                progress("Searching for what kills survivors", len(self.killed_by), len(survivors))

    def _take_turn(self, turn: _Turn, deadline: float) -> tuple[int, Test | None]:
        index, number, news = turn
        target = self.targets[index]
        if names := killers(self.problem, self.compiler, target, news, enough=1):
            return len(news), next(test for test in news if test.name == names[0])
        contestant, seconds = target.contestant(self.compiler), deadline - time.monotonic()
        hunt = Hunt(
            problem=self.problem,
            bench=lambda: open_bench(self.problem, contestant),
            seed=derive_seed(self.seed, number, index),
            seconds=min(seconds, _SLOW_TURN_SECONDS) if target.is_slow else seconds,
            cases=min(_FIRST_ROUND_CASES << min(number, 9), _MOST_ROUND_CASES),
            max_size=None,
            shrink_seconds=_SHRINK_SECONDS,
            keeps_costly_inputs=True,
            progress=silent,
        )
        if target.is_slow:
            hunt.for_slowness(contestant.limits, with_growth=False)
        else:
            hunt.for_failure(jobs=1)
        tried, finding = len(news) + len(hunt.tally.seen), hunt.finding
        # A test must reject it every time, on any machine.
        if finding is None or finding.flaky or finding.trial.close:
            return tried, None
        example = finding.example
        return tried, Test(name="", text=example.text, answer=example.answer, family=finding.family)

    def _keep(self, text: bytes, answer: bytes, family: str | None) -> str:
        name = next((test.name for test in self.found.values() if test.text == text), None)
        if name is None:
            name = f"found/{len(self.found)}"
            self.found[name] = Test(name=name, text=text, answer=answer, family=family)
        return name
