"""Makes a failing input as small as it can be.

The problem's steps only propose. A proposal is taken if it is valid, strictly simpler, and fails
in the same way in a fresh process. Steps offer their big cuts first, so a large input loses most of
its bulk in the first few runs. When no step helps, the input is a local minimum; a random walk of
mutations that keep it failing then often reaches a place where the steps work again.

A problem without steps gets three general ways, in turn: smaller inputs are drawn from its
generator, the choices of that draw are made simpler, and the text is cut down under the validator.

Each stage is bounded by counts, so the outcome depends on the clock only if a stage runs out of
time. That is then reported.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, islice, product
from random import Random
from typing import Any

from mazejudge.base.errors import own_code
from mazejudge.base.progress import Progress, silent
from mazejudge.checking.results import JudgedRun
from mazejudge.model.problem import Family, Problem, can_shrink
from mazejudge.model.program import Program
from mazejudge.model.verdict import Verdict
from mazejudge.stressing.finding import Finding
from mazejudge.stressing.later_steps import later_step
from mazejudge.stressing.oracle import BrokenReference, Oracle
from mazejudge.stressing.references import Skip
from mazejudge.stressing.stream import is_derived
from mazejudge.stressing.subjects import Subject, attempt
from mazejudge.stressing.text_steps import SIMPLEST_FIRST, TEXT_STEPS, structured_steps
from mazejudge.testsets.drawing import (
    Example,
    checked_example,
    drawn_text,
    mutated_value,
    proposed_example,
)

SHRINK_SECONDS = 20.0
_WALK_RUNS_QUICK, _WALK_RUNS_SLOW = 500, 60  # Since the last gain.
_MOST_WALKED_BYTES, _MOST_EXAMPLE_BYTES = 400, 3000
_FIRST_PROPOSALS = 24
_OTHER_SEEDS_ALONE, _OTHER_SEEDS_BEFORE_STEPS = 200, 50
_DRAWS_QUICK, _DRAWS_SLOW = 100, 15  # At each size.
_NO_VALIDATOR = (
    "the input was not cut down, since nothing tells which inputs are valid: "
    "pass --validator PROGRAM"
)


_Step = Callable[[Example[Any]], Iterable[Any]]


class _OutOfTime(Exception):
    pass


class _Text(str):
    """A proposal that is an input's text, not its value."""


class Shrinker:
    """Shrinks a finding in place. A stage that fails is named in `errors`, and the next goes on."""

    def __init__(
        self,
        oracle: Oracle,
        finding: Finding,
        subject: Subject,
        errors: list[str],
        progress: Progress = silent,
    ) -> None:
        self._oracle = oracle
        self._known = oracle.problem
        # A failure within the samples' ranges is the more likely to be real, so it stays there.
        if oracle.guess and not oracle.guess.beyond_samples(finding.example.text):
            self._known = oracle.guess.near
        self._finding = finding
        self._subject = subject
        self._errors = errors
        self._progress = progress
        self._is_quick = subject.is_quick  # Read once: under load it can change at any time.
        self._can_cut = oracle.problem is not None and can_shrink(oracle.problem)
        self._deadline = 0.0
        self._ran_out = False
        self._rejected: set[int] = set()
        self._runs = 0
        self._examples: list[bytes] = []
        """Other valid inputs, which help to guess the format."""

    def run(self, seconds: float, more_time: str) -> list[str]:
        """Returns notes on what held it back. `more_time` says how the user can allow more."""
        finding, original, started = self._finding, self._finding.example, time.monotonic()
        if finding.flaky:
            return []
        for name, stage, share in self._stages():
            self._deadline = started + seconds * (share if self._can_cut else 1)
            with later_step(name, self._errors):
                try:
                    stage()
                except _OutOfTime:
                    self._ran_out = True
        if finding.example is not original and finding.trial.verdict in (Verdict.WA, Verdict.RE):
            with later_step("confirming the shrunk input", self._errors):
                finding.confirm(self._subject)
        out_of_time = (
            f"{'a stage of ' * finding.minimal}shrinking ran out of time ({seconds:g} s in all), "
            f"so another run may shrink the same failure to another input: {more_time} "
            "may give a smaller one"
        )
        notes = [_NO_VALIDATOR] * (not self._can_cut) + [out_of_time] * self._ran_out
        if (
            self._oracle.guess
            and self._oracle.is_sample(original)
            and finding.example is not original
        ):
            notes.append(f"it also fails on a sample, which is no guess: `{original.one_line}`")
        return notes

    def _stages(self) -> Iterator[tuple[str, Callable[[], None], float]]:
        """Each with the share of the time by which it must end, if cutting is still to come."""
        problem = self._oracle.problem
        if self._oracle.generator and not (problem and problem.shrink):
            yield "trying other seeds", self._try_other_seeds, 1 / 3
        if problem and not problem.shrink and self._family:
            is_own = not is_derived(self._family)  # Else the steps know more than these two.
            if is_own or len(self._finding.example.text) > _MOST_WALKED_BYTES:
                yield "drawing smaller inputs", self._draw_smaller, 1 / 6
            if is_own:
                yield "simplifying the generator's choices", self._simplify_choices, 1 / 3
        if self._can_cut:
            yield "shrinking", self._apply_steps, 1
            if self._finding.minimal:
                yield "shrinking by mutations", self._random_walk, 1

    @property
    def _problem(self) -> Problem[Any]:
        assert self._known
        return self._known

    @property
    def _family(self) -> Family[Any] | None:
        return next((f for f in self._problem.families if f.name == self._finding.family), None)

    @cached_property
    def _steps(self) -> list[_Step]:
        if self._problem.shrink:
            return [partial(_on_value, step) for step in self._problem.shrink]
        steps = structured_steps(self._problem, self._finding.example.text, self._examples)
        return [partial(_on_text, step) for step in (*steps, *TEXT_STEPS)]

    def _try_other_seeds(self) -> None:
        """Look for a shorter failing input among what the user's generator makes."""
        finding, oracle, first = self._finding, self._oracle, (self._finding.seed or 0) + 1
        seeds = _OTHER_SEEDS_BEFORE_STEPS if self._can_cut else _OTHER_SEEDS_ALONE
        for seed in range(first, first + seeds):
            self._check_time()
            text = oracle.generator_output(seed)
            self._examples += [text] * (len(text) <= _MOST_EXAMPLE_BYTES)
            if len(text) >= len(finding.example.text) or hash(text) in self._rejected:
                continue
            self._fails(oracle.generated(seed, text))

    def _draw_smaller(self) -> None:
        finding, family = self._finding, self._family
        assert family
        sizes = dict.fromkeys(family.min_size + (3**n >> n) - 1 for n in range(1, 60))
        smaller = [size for size in sizes if size < (finding.size or family.max_size)]
        for size, seed in product(smaller, range(_DRAWS_QUICK if self._is_quick else _DRAWS_SLOW)):
            if self._take(_Text(drawn_text(self._problem, family, Random(seed), size))):
                finding.size, finding.seed = size, seed
                return

    def _simplify_choices(self) -> None:
        finding, family = self._finding, self._family
        assert family
        if finding.size is None or finding.seed is None or isinstance(family.make, Program):
            return
        from mazejudge.stressing.choices import shrink_choices

        failing = {finding.example.text.decode(): True}

        def fails(text: str) -> bool:
            if text not in failing:
                example = self._candidate(_Text(text))
                failing[text] = example is not None and self._fails(example)
            return failing[text]

        shrink_choices(self._problem, family, finding.size, finding.seed, fails, self._deadline)
        self._check_time()

    def _apply_steps(self) -> None:
        """Until none is taken."""
        self._finding.minimal = False
        # A few proposals of each step, before one of them spends the budget on single rows.
        for most in (_FIRST_PROPOSALS, None):
            while sum(self._sweep(step, most) for step in self._steps):
                pass
        self._finding.minimal = True

    def _random_walk(self) -> None:
        """Walk among failing inputs that are no more complex, and shrink from any simpler one."""
        finding, problem = self._finding, self._problem
        is_cheap = finding.trial.verdict in (Verdict.WA, Verdict.RE)
        if not (problem.mutate and is_cheap) or len(finding.example.text) > _MOST_WALKED_BYTES:
            return
        rng, here = Random(finding.example.text), finding.example
        limit = (
            _WALK_RUNS_QUICK if self._is_quick and self._oracle.has_reference else _WALK_RUNS_SLOW
        )
        last_run = self._runs + limit
        for _ in range(10 * limit):
            if self._runs >= last_run:
                return
            value = mutated_value(problem, rng, here)
            if rng.randrange(2):
                value = mutated_value(problem, rng, value)
            there = self._candidate(value)
            if there is None or there.text == here.text or self._is_simpler(here, there):
                continue
            self._count_run()
            if self._seems_to_pass(there):
                self._rejected.add(hash(there.text))
                continue
            here = there
            itself = here.value if problem.shrink else _Text(here.text.decode())
            proposals = chain([itself], *(step(here) for step in self._steps))
            if any(self._take(value) for value in proposals):
                self._apply_steps()
                here, last_run = finding.example, self._runs + limit

    def _seems_to_pass(self, example: Example[Any]) -> bool:
        if self._oracle.answers_alone:
            return self._subject.seems_to_pass(example)
        try:
            answered = self._oracle.answered(example, warm=True)
        except BrokenReference:
            return True
        return isinstance(answered, Skip) or self._subject.seems_to_pass(answered)

    def _sweep(self, step: _Step, most: int | None) -> bool:
        """Try a step's proposals. After a success, carry on from the same place in its new list."""
        position, took_any = 0, False
        while True:
            for value in islice(step(self._finding.example), position, most):
                if self._take(value):
                    took_any = True
                    break
                position += 1
            else:
                return took_any

    def _take(self, value: object) -> bool:
        example = self._candidate(value)
        if example is None or not self._is_simpler(example, self._finding.example):
            return False
        return self._fails(example)

    def _fails(self, example: Example[Any]) -> bool:
        """If it does, and is simpler, it becomes the finding."""
        self._count_run()
        finding, (example, trial) = self._finding, self._failed_trial(example)
        if trial is None or not trial.fails_like(finding.trial):
            self._rejected.add(hash(example.text))
            return False
        if self._is_simpler(example, finding.example):
            finding.example, finding.trial = example, trial
        return True

    def _failed_trial(self, example: Example[Any]) -> tuple[Example[Any], JudgedRun | None]:
        """The problem's own answer will do, if it has one: `--against` has to agree with it."""
        if self._oracle.answers_alone:
            return example, self._subject.failed_trial(example)
        try:
            return attempt(self._oracle, self._subject, example)[:2]
        except BrokenReference:  # A blind edit may reach what its author has not thought of.
            return example, None

    def _candidate(self, value: object) -> Example[Any] | None:
        self._check_time()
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

    def _is_simpler(self, first: Example[Any], second: Example[Any]) -> bool:
        problem = self._oracle.problem
        if problem and problem.complexity:
            with own_code("`complexity`"):
                return problem.complexity(first.value) < problem.complexity(second.value)
        order = None if problem and problem.shrink else SIMPLEST_FIRST
        one, other = ((len(each.text), each.text.translate(order)) for each in (first, second))
        return one < other

    def _check_time(self) -> None:
        if time.monotonic() > self._deadline:
            raise _OutOfTime

    def _count_run(self) -> None:
        self._runs += 1
        self._progress("Shrinking", self._runs, None)


def _on_value(step: Callable[[Any], Iterable[Any]], example: Example[Any]) -> Iterator[Any]:
    with own_code("a step of `shrink`"):
        yield from step(example.value)


def _on_text(step: Callable[[str], Iterable[str]], example: Example[Any]) -> Iterator[_Text]:
    return map(_Text, step(example.text.decode()))
