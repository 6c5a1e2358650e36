"""Finds out which tests reject which targets.

The full table is rarely needed. A test is redundant unless it is some target's only killer, so a
target is left once two tests have killed it. Large tests, which cost most, see only the targets
that the small ones let through. Slow targets, and large tests, go from the set's end, where the
hardest cases are.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeVar

from mazejudge.auditing.targets import Target, open_bench
from mazejudge.files import read_bytes
from mazejudge.problem import Problem
from mazejudge.progress import Progress
from mazejudge.running.compiler import CompileError, Compiler
from mazejudge.stressing.subjects import MOST_WARM_BYTES, ProgramSubject
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.drawing import Example
from mazejudge.testsets.manifest import Entry
from mazejudge.verdict import TOO_COSTLY
from mazejudge.workers import ordered_map

Thing = TypeVar("Thing")

_QUICK_SECONDS = 0.1
_MOST_DOUBTS = 3


@dataclass(frozen=True, kw_only=True)
class Test:
    name: str
    text: bytes = field(repr=False)
    answer: bytes = field(repr=False)
    family: str | None = None
    """For an input that a search found."""
    entry: Entry | None = None
    """What its folder's manifest says of it."""

    @classmethod
    def load(cls, case: ReadyCase, entry: Entry | None) -> "Test":
        text, answer = read_bytes(case.input_path), read_bytes(case.answer_path)
        return cls(name=case.name, text=text, answer=answer, entry=entry)

    @property
    def is_large(self) -> bool:
        return len(self.text) > MOST_WARM_BYTES

    @property
    def example(self) -> Example[None]:
        return Example(None, self.text, self.answer)


def killers(
    problem: Problem[Any], compiler: Compiler, target: Target, tests: Sequence[Test], enough: int
) -> list[str] | None:
    """Names of up to `enough` tests that reject the target; None if it does not compile."""
    try:
        contestant = target.contestant(compiler)
    except CompileError:
        return None
    with open_bench(problem, contestant) as (_, subject):
        if target.is_slow:
            return _fresh_killers(subject, list(reversed(tests)), min(enough, 2))
        found = _small_killers(subject, [t for t in tests if not t.is_large], enough)
        large = [] if found else [test for test in reversed(tests) if test.is_large]
        return found + _fresh_killers(subject, large, min(enough, 2))


def _small_killers(subject: ProgramSubject, tests: list[Test], enough: int) -> list[str]:
    """A wrong output counts at once. A crash or a delay is a doubt, for a fresh run to settle."""
    if not subject.is_quick:
        return _fresh_killers(subject, tests, enough)
    found: list[str] = []
    doubts: list[Test] = []
    for position, test in enumerate(tests):
        if len(doubts) == _MOST_DOUBTS:
            doubts += tests[position:]
            break
        right = subject.warm_opinion(test.example, _QUICK_SECONDS)
        if right is None:
            doubts.append(test)
        elif not right:
            found.append(test.name)
        if len(found) == enough:
            return found
    if found and subject.warm_has_stalled:
        return found
    return found + _fresh_killers(subject, doubts, enough - len(found))


def _fresh_killers(subject: ProgramSubject, tests: list[Test], enough: int) -> list[str]:
    found: list[str] = []
    for test in tests:
        trial = subject.trial(test.example)
        if trial.close:
            trial = min(trial, subject.trial(test.example), key=lambda t: t.cpu_seconds)
        if trial.if_failed():
            found.append(test.name)
            # Each further time-out would cost as much again.
            if len(found) == enough or trial.verdict in TOO_COSTLY:
                break
    return found


def all_killers(
    find: Callable[[int], list[str] | None], indices: Sequence[int], jobs: int, progress: Progress
) -> dict[int, list[str]]:
    """The killers of each target that compiles, by its index."""
    table = {}
    with closing(ordered_map(lambda: nullcontext(find), indices, jobs, pinned=True)) as rows:
        for done, (index, row) in enumerate(zip(indices, rows, strict=True), 1):
            progress("Running wrong solutions", done, len(indices))
            if row is not None:
                table[index] = row
    return table


def small_cover(catches: Mapping[str, set[Thing]], kept: Iterable[str] = ()) -> list[str]:
    """Few tests that, with `kept`, catch all that any does: greedily, earlier ones on a tie."""
    chosen = list(kept)
    missing = set().union(*catches.values()).difference(*(catches[name] for name in chosen))
    first_free = len(chosen)
    while missing:
        chosen.append(max(catches, key=lambda name: len(catches[name] & missing)))
        missing -= catches[chosen[-1]]
    for name in chosen[first_free:]:
        if not catches[name].difference(*(catches[other] for other in chosen if other != name)):
            chosen.remove(name)
    return [name for name in catches if name in chosen]
