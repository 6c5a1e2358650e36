"""What submissions are judged on: cases, rules, scoring, and the paths that they must not see."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from mazejudge.errors import UsageError, own_code
from mazejudge.files import StrPath, read_bytes
from mazejudge.judging.rules import RuleOptions, Rules, rules_of
from mazejudge.judging.scoring import Group, Leaf
from mazejudge.problem import Problem
from mazejudge.progress import Progress
from mazejudge.reader import Reader
from mazejudge.registry import private_paths, problem_or_folder
from mazejudge.testsets.case import ReadyCase
from mazejudge.testsets.folder import folder_cases

if TYPE_CHECKING:
    from mazejudge.packages.package import Package


@dataclass(frozen=True, kw_only=True)
class Suite:
    name: str
    problem: Problem[Any] | None
    """None for a plain folder of tests."""
    cases: list[ReadyCase]
    notes: list[str]
    hidden: list[Path]
    rules: Rules = field(default_factory=Rules)
    scoring: Group | None = None

    @property
    def package(self) -> "Package | None":
        return self.problem._package if self.problem else None

    def rules_for(self, case: ReadyCase) -> Rules:
        return case.rules or self.rules

    def with_rules(self, options: RuleOptions) -> "Suite":
        own = {case.rules: options.apply(case.rules) for case in self.cases if case.rules}
        cases = [
            replace(case, rules=own[case.rules]) if case.rules else case for case in self.cases
        ]
        return replace(self, rules=options.apply(self.rules), cases=cases)


def load_suite(
    named: StrPath | Problem[Any], tests: StrPath | None, jobs: int, progress: Progress
) -> Suite:
    problem = problem_or_folder(named)
    if isinstance(problem, Path):
        if tests is not None:
            raise UsageError(f"{problem} is already a folder of tests: leave out --tests")
        cases, notes = folder_cases(None, problem)
        name = problem.resolve().name
        return Suite(name=name, problem=None, cases=cases, notes=notes, hidden=[problem])
    package, scoring = problem._package, None
    if tests is not None:
        cases, notes = folder_cases(problem, Path(tests))
    elif package:
        from mazejudge.packages.cases import package_cases

        (cases, notes), scoring = package_cases(package, progress), package.scoring
    else:
        from mazejudge.testsets.standard import standard_cases

        cases, notes = standard_cases(problem, jobs, progress), []
    if problem.subtasks:
        scoring = _subtask_scoring(problem, cases)
    return Suite(
        name=problem.name,
        problem=problem,
        cases=cases,
        notes=[*(package.notes if package else ()), *notes],
        hidden=[*private_paths(problem), *([] if tests is None else [Path(tests)])],
        rules=rules_of(problem),
        scoring=scoring,
    )


def _subtask_scoring(problem: Problem[Any], cases: list[ReadyCase]) -> Group:
    members: dict[str, list[Leaf]] = {subtask.name: [] for subtask in problem.subtasks}
    others = []
    for index, case in enumerate(cases):
        value = problem.read(Reader(read_bytes(case.input_path)))
        with own_code(f"`holds` of a subtask, on {case.name},"):
            own = [] if case.is_sample else [each for each in problem.subtasks if each.holds(value)]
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
