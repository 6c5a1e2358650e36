"""Makes a problem's tests fit to judge on: its own, its standard set, or a folder's."""

import math
import os
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazejudge.base.errors import UsageError, own_code
from mazejudge.base.files import StrPath, read_bytes
from mazejudge.checking.options import RuleOptions
from mazejudge.checking.rules import Rules
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.model.problem import Problem
from mazejudge.model.reader import Reader
from mazejudge.model.scoring import Group, Leaf
from mazejudge.model.solution import Solution
from mazejudge.running.context import RunContext
from mazejudge.running.limits import MIB, Limits
from mazejudge.testsets.case import TestCase

if TYPE_CHECKING:
    from mazejudge.testsets.folder import Disputes


def with_tests(
    loaded: LoadedProblem,
    context: RunContext,
    folder: StrPath | None = None,
    options: RuleOptions | None = None,
    submissions: Iterable[Solution] = (),
) -> LoadedProblem:
    """`folder` takes the place of the problem's own tests, and `options` that of its rules."""
    given = options.apply(Rules()) if options else Rules()
    in_use = [each.path for each in submissions] + [each.path for each in given.programs]
    problem, scoring = loaded.problem, None
    if problem is None or folder is not None:
        from mazejudge.testsets.folder import folder_cases
    if problem is None:
        if folder is not None:
            raise UsageError(f"{loaded.path} is already a folder of tests: leave out --tests")
        # An interactor that judges by itself needs only the input.
        tests, notes = folder_cases(
            loaded.path or Path(), None, None, needs_answers=bool(given.checkers), in_use=in_use
        )
    elif folder is not None:
        context.hide(folder)
        tests, notes = folder_cases(
            Path(folder), problem, _disputes(loaded, context), in_use=in_use
        )
        if loaded.brings_tests and loaded.scoring:
            notes.append(f"the groups and points of {loaded.name} do not apply to other tests")
    elif loaded.brings_tests:
        from mazejudge.testsets.completing import completed

        (tests, notes), scoring = completed(loaded.tests, loaded.reference, context), loaded.scoring
        notes += loaded.missing_tests
    else:
        from mazejudge.testsets.standard import standard_cases

        tests, notes = standard_cases(problem, loaded.reads, context), []
    if problem and problem.subtasks:
        scoring = _subtask_scoring(problem, tests)
    longest = max(os.path.getsize(test.answer_path) for test in tests)
    output_mib = loaded.limits.output_mib or max(Limits.output_mib, math.ceil(2 * longest / MIB))
    limits = replace(loaded.limits, output_mib=output_mib)
    loaded = replace(loaded, tests=tuple(tests), scoring=scoring, limits=limits)
    return (loaded.with_rules(options) if options else loaded).with_notes(*notes)


def _disputes(loaded: LoadedProblem, context: RunContext) -> "Disputes | None":
    if loaded.brings_tests or loaded.rules.interactor:
        return None
    return lambda given, reference, file: (
        loaded.rules.check(given, reference, file, context.pool).fault
    )


def _subtask_scoring(problem: Problem[Any], tests: list[TestCase]) -> Group:
    members: dict[str, list[Leaf]] = {subtask.name: [] for subtask in problem.subtasks}
    others = []
    for index, test in enumerate(tests):
        value = problem.read(Reader(read_bytes(test.input_path)))
        with own_code(f"`holds` of a subtask, on {test.name},"):
            own = [] if test.is_sample else [each for each in problem.subtasks if each.holds(value)]
        for subtask in own:
            members[subtask.name].append(Leaf(index, subtask.points))
        others += [] if own else [Leaf(index)]
    if empty := [name for name, leaves in members.items() if not leaves]:
        raise UsageError(f"subtask {empty[0]} of {problem.name} holds of no test, samples aside")
    groups = [
        Group(
            name=subtask.name,
            members=tuple(members[subtask.name]),
            combine="min",
            max_score=subtask.points,
            breaks=True,
            is_subtask=True,
        )
        for subtask in problem.subtasks
    ]
    unscored = Group(name="(no subtask)", members=tuple(others), is_scored=False, breaks=True)
    total = sum(subtask.points for subtask in problem.subtasks)
    return Group(name="", members=(unscored, *groups), max_score=total)
