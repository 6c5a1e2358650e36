"""Makes a failing input as small as it can be.

The problem's steps only propose. A proposal is taken if it is valid, strictly simpler, and fails
in the same way in a fresh process. Steps offer their big cuts first, so a large input loses most of
its bulk in the first few runs. When no step helps, the input is a local minimum; mutations that
keep it failing then wander from there, and often reach a place where the steps bite again.

A problem without steps gets three general ways, in turn: its family is drawn from at smaller sizes,
the choices of that draw are made simpler, and the text is cut down under the validator.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice, product
from random import Random
from typing import Any

from mazejudge.base.errors import JudgeError
from mazejudge.base.progress import Progress
from mazejudge.model.problem import Problem, can_shrink
from mazejudge.model.program import Program
from mazejudge.model.verdict import Verdict
from mazejudge.stressing.finding import Finding
from mazejudge.stressing.oracle import Oracle
from mazejudge.stressing.subjects import Subject
from mazejudge.stressing.text_steps import SIMPLEST_FIRST, TEXT_STEPS
from mazejudge.testsets.drawing import Example, checked_example, drawn_text, proposed_example

_WANDER_RUNS_QUICK, _WANDER_RUNS_SLOW = 500, 60  # Since the last gain.
_MOST_WANDERED_BYTES = 400
_FIRST_BITES = 24
_OTHER_SEEDS = 200
_DRAWS_QUICK, _DRAWS_SLOW = 100, 15  # At each size.


class _OutOfTime(Exception):
    pass


class _Text(str):
    """A proposal that is an input's text, not its value."""


def shrink(
    problem: Problem[Any], finding: Finding, subject: Subject, seconds: float, progress: Progress
) -> None:
    """Shrink `finding` in place, for at most about `seconds`."""
    if finding.flaky:
        return
    original = finding.example
    shrinker = _Shrinker(problem, finding, subject, time.monotonic() + seconds, progress)
    try:
        if not problem.shrink:
            shrinker.redraw(seconds / 3)
        if can_shrink(problem):
            shrinker.descend()
            shrinker.wander()
    except _OutOfTime:
        pass
    if finding.example is not original and finding.trial.verdict in (Verdict.WA, Verdict.RE):
        finding.confirm(subject)


def try_other_seeds(
    finding: Finding, oracle: Oracle, subject: Subject, seconds: float, seed: int
) -> None:
    """Look for a shorter failing input among what the user's generator makes."""
    deadline = time.monotonic() + seconds
    for other in range(seed, seed + _OTHER_SEEDS):
        if time.monotonic() > deadline or finding.flaky:
            return
        made = oracle.generated(other)
        if len(made.text) < len(finding.example.text) and (example := oracle.answered(made)):
            trial = subject.failed_trial(example)
            if trial and trial.fails_like(finding.trial):
                finding.example, finding.trial = example, trial


class _Shrinker:
    def __init__(
        self,
        problem: Problem[Any],
        finding: Finding,
        subject: Subject,
        deadline: float,
        progress: Progress,
    ) -> None:
        self._problem = problem
        self._finding = finding
        self._subject = subject
        self._deadline = deadline
        self._progress = progress
        self._rejected: set[int] = set()
        self._runs = 0
        self._steps = problem.shrink or [self._on_text(step) for step in TEXT_STEPS]

    def redraw(self, seconds: float) -> None:
        finding, problem = self._finding, self._problem
        family = next((each for each in problem.families if each.name == finding.family), None)
        if family is None:
            return
        started = time.monotonic()
        sizes = [family.min_size + (3**n >> n) - 1 for n in range(1, 60)]
        smaller = [
            size for size in dict.fromkeys(sizes) if size < (finding.size or family.max_size)
        ]
        draws = _DRAWS_QUICK if self._subject.is_quick else _DRAWS_SLOW
        for size, seed in product(smaller, range(draws)):
            if time.monotonic() > started + seconds / 2:
                break
            if self._take(_Text(drawn_text(problem, family, Random(seed), size))):
                finding.size, finding.seed = size, seed
                break
        if finding.size is None or finding.seed is None or isinstance(family.make, Program):
            return
        from mazejudge.stressing.choices import shrink_choices

        failing = {finding.example.text.decode(): True}

        def fails(text: str) -> bool:
            if text not in failing:
                example = self._candidate(_Text(text))
                failing[text] = example is not None and self._fails(example)
            return failing[text]

        shrink_choices(problem, family, finding.size, finding.seed, fails, started + seconds)

    def descend(self) -> None:
        """Apply steps until none is taken."""
        finding, steps = self._finding, self._steps
        finding.minimal = False
        # A few bites from each step, before one of them spends the budget on single rows.
        for most in (_FIRST_BITES, None):
            while sum(self._sweep(step, most) for step in steps):
                pass
        finding.minimal = True

    def wander(self) -> None:
        """Walk among failing inputs that are no more complex, and descend from any simpler one."""
        finding, mutate = self._finding, self._problem.mutate
        is_cheap = finding.trial.verdict in (Verdict.WA, Verdict.RE)
        if mutate is None or not is_cheap or len(finding.example.text) > _MOST_WANDERED_BYTES:
            return
        rng, here = Random(finding.example.text), finding.example
        limit = _WANDER_RUNS_QUICK if self._subject.is_quick else _WANDER_RUNS_SLOW
        last_run = self._runs + limit
        for _ in range(10 * limit):
            if self._runs >= last_run:
                return
            value = mutate(rng, here.value)
            there = self._candidate(mutate(rng, value) if rng.randrange(2) else value)
            if there is None or there.text == here.text or self._cost(there) > self._cost(here):
                continue
            self._count_run()
            if self._subject.seems_to_pass(there):
                self._rejected.add(hash(there.text))
                continue
            here = there
            proposals = chain([here.value], *(step(here.value) for step in self._steps))
            if any(self._take(value) for value in proposals):
                self.descend()
                here, last_run = finding.example, self._runs + limit

    def _sweep(self, step: Callable[[Any], Iterable[Any]], most: int | None) -> bool:
        """Try a step's proposals. After a success, carry on from the same place in its new list."""
        position, took_any = 0, False
        while True:
            for value in islice(self._proposals(step), position, most):
                if self._take(value):
                    took_any = True
                    break
                position += 1
            else:
                return took_any

    def _proposals(self, step: Callable[[Any], Iterable[Any]]) -> Iterator[Any]:
        try:
            yield from step(self._finding.example.value)
        except Exception as error:
            raise JudgeError(f"a shrink step of {self._problem.name} failed: {error!r}") from error

    def _take(self, value: object) -> bool:
        example = self._candidate(value)
        return example is not None and self._is_simpler(example) and self._fails(example)

    def _is_simpler(self, example: Example[Any]) -> bool:
        return self._cost(example) < self._cost(self._finding.example)

    def _fails(self, example: Example[Any]) -> bool:
        """If it does, and is simpler, it becomes the finding."""
        self._count_run()
        finding, trial = self._finding, self._subject.failed_trial(example)
        if trial is None or not trial.fails_like(finding.trial):
            self._rejected.add(hash(example.text))
            return False
        if self._is_simpler(example):
            finding.example, finding.trial = example, trial
        return True

    def _on_text(self, step: Callable[[str], Iterable[str]]) -> Callable[[Any], Iterable[Any]]:
        return lambda value: map(_Text, step(self._problem.write(value)))

    def _candidate(self, value: object) -> Example[Any] | None:
        # The problem's own answer will do: `--against` has to agree with it anyway.
        if time.monotonic() > self._deadline:
            raise _OutOfTime
        if isinstance(value, _Text):
            example = self._read_text(value)
        else:
            example = proposed_example(self._problem, value)
        return None if example is None or hash(example.text) in self._rejected else example

    def _read_text(self, text: str) -> Example[Any] | None:
        """A blind edit may reach inputs that even the problem's own code has not thought of."""
        if (key := hash(text.encode())) in self._rejected:
            return None
        try:
            return checked_example(self._problem, text, "a proposed input")
        except Exception:
            self._rejected.add(key)
            return None

    def _cost(self, example: Example[Any]) -> tuple[int, ...]:
        if self._problem.complexity:
            return self._problem.complexity(example.value)
        text = example.text if self._problem.shrink else example.text.translate(SIMPLEST_FIRST)
        return len(text), int.from_bytes(text)

    def _count_run(self) -> None:
        self._runs += 1
        self._progress("Shrinking", self._runs, None)
