"""The endless stream of inputs that a seed stands for.

It is cut into numbered blocks, each made from the seed and its number alone. So workers can share
them out in any way, and the first failing input is the same.

Most blocks hold small inputs: a draw from a family, then a walk of mutations from it. The walk is
extended whenever one step changes the answer, since mistakes live on that edge. The other blocks
hold one input of the largest size.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, cycle, islice
from random import Random
from typing import Any

from mazejudge.base.errors import UsageError
from mazejudge.model.problem import Family, Problem
from mazejudge.stressing.oracle import Oracle
from mazejudge.testsets.drawing import (
    Example,
    checked_example,
    derive_seed,
    draw_example,
    mutated_value,
    proposed_example,
)

BLOCK_CASES = 100
_GENERATOR_BLOCK_CASES = 20
_FIRST_NEAR_BLOCKS = 2
_WALK_STEPS, _STEPS_PER_EDGE, _MOST_STEPS = 10, 2, 30
_MOST_WALKED_BYTES = 1000
_SHORT_WALK, _LATE_BLOCK = 3, 4


@dataclass(frozen=True, slots=True)
class Drawn:
    example: Example[Any]
    family: str
    size: int | None = None
    mutated: bool = False
    seed: int | None = None
    """With the family and the size, or with `--gen`, it makes the input again."""


class Stream:
    def __init__(
        self,
        problem: Problem[Any] | None,
        seed: int,
        max_size: int | None = None,
        near: Problem[Any] | None = None,
    ) -> None:
        """`near` is a narrower problem, whose inputs come first and then in every fourth block."""
        self._near = Stream(near, seed, max_size) if near else None
        self._problem = problem
        self._seed = seed
        self._max_size = max_size
        offered = [each for each in (problem.families if problem else ()) if each.stress_weight]
        self.families = [f for f in offered if max_size is None or f.min_size <= max_size]
        if offered and not self.families:
            least = min(family.min_size for family in offered)
            raise UsageError(f"--max-size must be at least {least}, not {max_size}")
        # The setter ends the standard set with the hardest families, so those come first.
        recipes = problem.standard_set if problem else ()
        places = {problem.family(r.family).name: i for i, r in enumerate(recipes) if problem}
        self.hardest_first = sorted(self.families, key=lambda f: -places.get(f.name, -1))
        # At its largest, each derived family defeats another kind of program.
        self._early_large = max(4, sum(map(is_derived, self.families)))

    def block(self, number: int, oracle: Oracle) -> Iterator[Drawn]:
        rng = Random(derive_seed(self._seed, "stress", number))
        if oracle.generator:
            first = self._seed + number * _GENERATOR_BLOCK_CASES
            for seed in range(first, first + _GENERATOR_BLOCK_CASES):
                yield Drawn(oracle.generated(seed), "--gen", seed=seed)
        elif self._near and (number < _FIRST_NEAR_BLOCKS or number % 4 == 3):
            yield from self._near.block(number, oracle)
        elif (rank := _large_rank(number, self._early_large)) is not None:
            family = self.hardest_first[rank % len(self.families)]
            yield self.draw(family, rng, self.largest(family))
        else:
            walks = (self._walk(rng, self._start(rng, number, oracle)) for _ in count())
            if number == 0:
                yield from self._samples()
            yield from islice((drawn for walk in walks for drawn in walk), BLOCK_CASES)

    def survey(self, oracle: Oracle) -> Iterator[Drawn]:
        """Small inputs without end, of which a third are near."""
        rng = Random(derive_seed(self._seed, "survey"))
        for stream in cycle((self, self._near or self, self)):
            yield from stream.short_walk(rng, oracle)

    def short_walk(self, rng: Random, oracle: Oracle) -> Iterator[Drawn]:
        return islice(self._walk(rng, self._start(rng, _LATE_BLOCK, oracle)), _SHORT_WALK)

    def largest(self, family: Family[Any]) -> int:
        return family.max_size if self._max_size is None else min(family.max_size, self._max_size)

    def draw(self, family: Family[Any], rng: Random, size: int) -> Drawn:
        assert self._problem is not None
        # Without shrink steps, an input is shrunk by drawing it again with simpler choices.
        seed = None if self._problem.shrink else rng.getrandbits(48)
        example = draw_example(self._problem, family, rng if seed is None else Random(seed), size)
        return Drawn(example, family.name, size, seed=seed)

    def mutated(self, rng: Random, drawn: Drawn, steps: int = 1) -> Drawn | None:
        """None if the problem cannot mutate, or the mutation broke its rules."""
        if self._problem is None or self._problem.mutate is None:
            return None
        value: Any = drawn.example
        for _ in range(steps):
            value = mutated_value(self._problem, rng, value)
        example = proposed_example(self._problem, value)
        return Drawn(example, drawn.family, drawn.size, mutated=True) if example else None

    def _samples(self) -> Iterator[Drawn]:
        assert self._problem is not None
        for text in self._problem.samples:
            yield Drawn(checked_example(self._problem, text, "a sample"), "sample")

    def _start(self, rng: Random, block: int, oracle: Oracle) -> Drawn:
        """A sample keeps rules that a guess knows nothing of, and so may its neighbours."""
        samples = self._problem.samples if self._problem and oracle.guess else ()
        if self._problem and samples and rng.randrange(3) == 0:
            return Drawn(checked_example(self._problem, rng.choice(samples), "a sample"), "sample")
        return self._small(rng, block)

    def _small(self, rng: Random, block: int) -> Drawn:
        (family,) = rng.choices(self.families, [each.stress_weight for each in self.families])
        bits = min(2 + block, 6 if rng.randrange(4) == 0 else 4)
        size = family.min_size + rng.randrange(1 << rng.randint(1, bits))
        return self.draw(family, rng, min(size, self.largest(family)))

    def _walk(self, rng: Random, here: Drawn) -> Iterator[Drawn]:
        yield here
        steps, allowed = 0, _WALK_STEPS if len(here.example.text) <= _MOST_WALKED_BYTES else 0
        while steps < min(allowed, _MOST_STEPS):
            steps += 1
            if there := self.mutated(rng, here):
                yield there
                on_edge = there.example.answer != here.example.answer
                allowed += _STEPS_PER_EDGE * on_edge
                here = rng.choice((here, there)) if on_edge else there


def is_derived(family: Family[Any]) -> bool:
    """Whether it was made from a `read`, and not by the setter."""
    return type(family.make).__module__.startswith("mazejudge.describing.")


def _large_rank(block: int, early: int) -> int | None:
    """Which large input this block is, if it is one. The `early` ones come in every second block,
    and the others in every sixth."""
    if (later := block - 4 - 2 * early) < 0:
        return block // 2 - 2 if block >= 4 and block % 2 == 0 else None
    return early + later // 6 if later % 6 == 0 else None
