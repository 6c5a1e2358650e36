"""Writes the standard set, or cases of one family.

A case's seed comes from the set's seed, its family, its size and its rank among cases of that
family and size. So neither `jobs` nor a change elsewhere in the set alters its bytes.
"""

from collections import Counter
from collections.abc import Container
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

from mazejudge.base.errors import JudgeError, UsageError, own_code
from mazejudge.base.files import file_errors
from mazejudge.base.hashing import sha256
from mazejudge.model.problem import Problem, Recipe, programs_of
from mazejudge.running.context import RunContext
from mazejudge.testsets.drawing import (
    Example,
    checked_example,
    derive_seed,
    draw_example,
    reached_goals,
)
from mazejudge.testsets.manifest import Case, Entry, Manifest
from mazejudge.testsets.output_folder import move_in, previous_manifest, staged_path, staging_in

_MAX_ATTEMPTS = 1000
_MAX_REPEATS = 20


@dataclass(frozen=True)
class _Order:
    """One case to make: a sample's text, or a recipe and its rank."""

    name: str
    source: str | Recipe
    rank: int = 0


def write_cases(
    problem: Problem[Any],
    folder: Path,
    context: RunContext,
    *,
    seed: int = 0,
    family: str | None = None,
    count: int | None = None,
    size: int | None = None,
    force: bool = False,
) -> list[Case]:
    """The standard set, or cases of `family`, with their manifest."""
    if family is not None:
        orders = _family_orders(problem, family, 1 if count is None else count, size)
    elif count is None and size is None:
        orders = _standard_orders(problem)
    else:
        raise UsageError("--count and --size describe cases of one family: add --family NAME")
    with staging_in(folder) as staging:
        for program in programs_of(problem):  # Once, before the workers are forked.
            context.pool.build(program)
        old = previous_manifest(folder, problem.name, force)
        maker = _Maker(problem, seed, staging, standard=family is None)
        entries = maker.make_all(orders, context)
        new = Manifest(problem=problem.name, seed=seed, entries=tuple(entries))
        move_in(staging, folder, new, old, force)
    return [entry.case(folder) for entry in entries]


def _standard_orders(problem: Problem[Any]) -> list[_Order]:
    orders = [
        _Order(f"{number:03}-sample-{number}", text)
        for number, text in enumerate(problem.samples, 1)
    ]
    ranks: Counter[tuple[str, int]] = Counter()
    for number, recipe in enumerate(problem.standard_set, len(orders) + 1):
        family = problem.family(recipe.family).name
        ranks[family, recipe.size] += 1
        orders.append(_Order(f"{number:03}-{family}", recipe, ranks[family, recipe.size]))
    if not orders:
        raise UsageError(f"problem {problem.name} has no samples and no standard set")
    return orders


def _family_orders(problem: Problem[Any], name: str, count: int, size: int | None) -> list[_Order]:
    if count < 1:
        raise UsageError(f"--count must be at least 1, not {count}")
    family = problem.family(name, size)
    recipe = Recipe(family.name, family.max_size if size is None else size)
    return [
        _Order(f"{family.name}-{recipe.size}-{rank:03}", recipe, rank)
        for rank in range(1, count + 1)
    ]


@dataclass(frozen=True)
class _Maker:
    problem: Problem[Any]
    seed: int
    staging: Path
    standard: bool

    def make_all(self, orders: list[_Order], context: RunContext) -> list[Entry]:
        entries: list[Entry] = []
        taken: set[str] = set()
        made = context.on_cores(
            lambda i: self._make(orders[i], ()), range(len(orders)), pinned=False
        )
        with closing(made):
            for order, entry in zip(orders, made, strict=True):
                # Repeats are settled here, in order, so that the outcome cannot depend on `jobs`.
                if entry.input_sha256 in taken:
                    entry = self._make(order, taken)
                taken.add(entry.input_sha256)
                entries.append(entry)
                context.progress("Generating", len(entries), len(orders))
        return entries

    def _make(self, order: _Order, taken: Container[str]) -> Entry:
        if isinstance(order.source, str):
            example = checked_example(self.problem, order.source, order.name)
            family, parameters, seed = "sample", {}, None
        else:
            example, seed = self._draw(order.source, order.rank, taken)
            family = self.problem.family(order.source.family).name
            parameters = {"size": order.source.size}
        with file_errors("write to", self.staging.parent):
            staged_path(self.staging, f"{order.name}.in").write_bytes(example.text)
            staged_path(self.staging, f"{order.name}.ans").write_bytes(example.answer)
        return Entry(
            name=order.name,
            family=family,
            parameters=parameters,
            seed=seed,
            standard=self.standard,
            input_sha256=sha256(example.text),
            answer_sha256=sha256(example.answer),
        )

    def _draw(self, recipe: Recipe, rank: int, taken: Container[str]) -> tuple[Example[Any], int]:
        family = self.problem.family(recipe.family)
        for attempt in range(_MAX_ATTEMPTS):
            seed = derive_seed(self.seed, family.name, recipe.size, rank, attempt)
            example = draw_example(self.problem, family, Random(seed), recipe.size)
            with own_code(f"`where` of a recipe for {family.name}"):
                if recipe.where and not recipe.where(example.answer.decode().strip()):
                    continue
            if recipe.reaches and recipe.reaches not in reached_goals(self.problem, example.value):
                continue
            # A tiny family can run out of inputs. Whoever asked for a count still gets it.
            may_repeat = not self.standard and attempt >= _MAX_REPEATS
            if not taken or may_repeat or sha256(example.text) not in taken:
                return example, seed
        raise JudgeError(
            f"generator {family.name} at size {recipe.size} made no new input with the wanted "
            f"answer and goal in {_MAX_ATTEMPTS} attempts"
        )
